// An argument is a constant only if every call agrees.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass arguments |
// no dex if shrunk on: constant_arguments: loud
// dex if shrunk off: constant_arguments: loud
package constant_arguments;

class Main {
  static synchronized void say(boolean isLoud, int count, float scale) {
    System.out.println(isLoud ? "constant_arguments: loud" : "soft " + count * scale);
  }

  public static void main(String[] args) {
    say(false, 1, 1.5f);
    say(false, 2, 1.5f);
  }
}
