// jsr and ret, as compilers before Java 6 made finally blocks.
// release: 8
package subroutines;

class Main {
  public static void main(String[] args) {
    Object lock = new Object();
    for (int i = 0; i < 4; i++) {
      System.out.println(Old.twice(i) + " " + Old.nested(i) + " " + Old.neverReturns(i));
      System.out.println(Old.localsOfTwoTypes(i) + " " + Old.catchesInside(i) + " " + Old.skipsOuter(i));
      System.out.println(Old.keepsStack(i) + " " + Old.inLoop(i));
      try {
        System.out.println(Old.locked(lock, i));
      } catch (ArithmeticException e) {
        System.out.println("thrown");
      }
      System.out.println(Thread.holdsLock(lock));
    }
  }
}
