// Only a field that nothing can change is a constant.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass constants |
// no dex if shrunk on: fixed_fields: never
// dex if shrunk off: fixed_fields: never
package fixed_fields;

class Main {
  static boolean isUnset;
  static boolean isSetLater;

  static class Early {
    static final int BEFORE = peek();
    static int late = 5;

    static int peek() {
      return late;
    }
  }

  static class Base {
    Base() {
      System.out.println(describe());
    }

    String describe() {
      return "base";
    }
  }

  static class Derived extends Base {
    final Object part = new Object();

    @Override
    String describe() {
      return part == null ? "not yet" : "ready";
    }
  }

  public static void main(String[] args) {
    System.out.println(isUnset ? "fixed_fields: never" : "unset");
    System.out.println(isSetLater);
    isSetLater = args.length == 0;
    System.out.println(isSetLater);
    System.out.println(Early.BEFORE + " " + Early.late);
    System.out.println(new Derived().describe());
  }
}
