// Control flow and typing that the JVM allows and javac never produces.
// release: 8
package odd_flow;

class Main {
  public static void main(String[] args) {
    for (int i = 0; i < 4; i++) {
      System.out.println(Flow.irreducible(i) + " " + Flow.loopsToEntry(i) + " " + Flow.deadCode(i));
      System.out.println(Flow.comparesAsValue(i, 2) + " " + Flow.sameTargets(i) + " " + Flow.conflict(i));
      System.out.println(Flow.initialisesOnEachPath(i) + " " + Flow.storesUninitialised(i));
      System.out.println(new Flow(i).value + " " + new Flow(i).replacesReceiver(new Flow(7), i));
      try {
        System.out.println(Flow.nullArray(i));
      } catch (NullPointerException e) {
        System.out.println("null array");
      }
    }
    System.out.println(Flow.storesWideInts(0x18081));
    System.out.println(new Flow(0).callsOwnMethodDirectly() + " " + new Child().callsOwnMethodDirectly());
    System.out.println(new Child().callsParent());
  }
}
