// Constants become initial values, unless other code could see them early.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass initialisers |
// no dex if shrunk on: simple_initialisers\.Main\$?\.?Plain\.<clinit>
// dex if shrunk off: simple_initialisers\.Main\$?\.?Plain\.<clinit>
package simple_initialisers;

class Main {
  static class Plain {
    static int count = 4;
    static double ratio = 0.5;
    static String name = "plain";
  }

  static class Upper {
    static int seen = Lower.value;
  }

  static class Lower extends Upper {
    static int value = 9;
  }

  public static void main(String[] args) {
    System.out.println(Plain.count++ + " " + Plain.ratio++ + " " + Plain.name + Plain.count + Plain.ratio);
    System.out.println(Lower.value + " " + Upper.seen);
  }
}
