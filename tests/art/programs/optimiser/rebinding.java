// A member of the library is named through the first class that is not the program's.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass rebind |
// no dex if shrunk on: rebinding/Main\$Problem;\.getMessage
// dex if shrunk off: rebinding/Main\$Problem;\.getMessage
package rebinding;

class Main {
  static class Problem extends Exception {
    private static final long serialVersionUID = 1;

    Problem(String text) {
      super(text);
    }
  }

  public static void main(String[] args) {
    System.out.println(new Problem("text").getMessage());
  }
}
