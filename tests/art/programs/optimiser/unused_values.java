// What can throw or print stays, though nothing needs its result.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass unused-values |
// no dex if shrunk on: unused_values: built
// dex if shrunk off: unused_values: built
package unused_values;

class Main {
  static class Loud {
    Loud() {
      System.out.println("made");
    }
  }

  public static void main(String[] args) {
    new StringBuilder().append("unused_values: built").append(args.length).toString();
    new Loud();
    try {
      int[] negative = new int[args.length - 1];
    } catch (NegativeArraySizeException e) {
      System.out.println("negative");
    }
    try {
      new StringBuilder(System.getProperty("unused_values.absent"));
    } catch (NullPointerException e) {
      System.out.println("null");
    }
  }
}
