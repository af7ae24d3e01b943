// A call whose result is known is still made, for its effects.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass results |
// no dex if shrunk on: constant_results: (failed|unreached)
// dex if shrunk off: constant_results: (failed|unreached)
package constant_results;

class Main {
  static synchronized boolean work() {
    System.out.println("working");
    return true;
  }

  static synchronized void fail() {
    throw new IllegalStateException();
  }

  public static void main(String[] args) {
    System.out.println(work() ? "done" : "constant_results: failed");
    try {
      fail();
      System.out.println("constant_results: unreached");
    } catch (IllegalStateException e) {
      System.out.println("caught");
    }
  }
}
