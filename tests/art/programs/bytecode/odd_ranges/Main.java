// Exception tables that javac never writes.
// release: 8
package odd_ranges;

class Main {
  public static void main(String[] args) {
    for (int i = 0; i < 4; i++) {
      System.out.println(Ranges.overlapping(i) + " " + Ranges.shadowed(i) + " " + Ranges.sharedHandler(i));
      System.out.println(Ranges.coversItself(i) + " " + Ranges.handlerFirst(i) + " " + Ranges.fallsIn(i));
      System.out.println(Ranges.entersMidway(i) + " " + Ranges.dropsStack(i) + " " + Ranges.toTheEnd(i));
    }
  }
}
