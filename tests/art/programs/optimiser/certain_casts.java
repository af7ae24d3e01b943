// No object is of a class that is never made, and a cast that can fail stays.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass casts |
// no dex if shrunk on: certain_casts: absent
// dex if shrunk off: certain_casts: absent
package certain_casts;

class Main {
  static class Absent {}

  static class Made {}

  static void look(Object item) {
    System.out.println(item instanceof Absent ? "certain_casts: absent" : "other");
    try {
      System.out.println((Absent) item == null);
    } catch (ClassCastException e) {
      System.out.println("no cast");
    }
    System.out.println(item instanceof Made);
  }

  public static void main(String[] args) {
    for (Object item : new Object[] {new Made(), "text", null}) {
      look(item);
    }
  }
}
