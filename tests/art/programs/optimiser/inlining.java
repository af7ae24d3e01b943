// A call checks its receiver and initialises its class, even when it has been inlined.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass inline |
// no dex if shrunk on: inlining/Main\$Box;\.(twice|plain)
// dex if shrunk off: inlining/Main\$Box;\.(twice|plain)
package inlining;

class Main {
  static class Box {
    int size = 3;

    int twice() {
      return size * 2;
    }

    int plain() {
      return 7;
    }
  }

  static class Loud {
    static {
      System.out.println("initialised");
    }

    static int tiny(int n) {
      return n + 1;
    }
  }

  static int guarded(int n) {
    try {
      return 10 / n;
    } catch (ArithmeticException e) {
      return -1;
    }
  }

  public static void main(String[] args) {
    for (Box box : new Box[] {new Box(), null}) {
      try {
        System.out.println(box.plain());
      } catch (NullPointerException e) {
        System.out.println("no receiver");
      }
      try {
        System.out.println(box.twice());
      } catch (NullPointerException e) {
        System.out.println("no field");
      }
    }
    System.out.println("before");
    System.out.println(Loud.tiny(args.length));
    synchronized (args) {
      System.out.println(guarded(args.length));
    }
  }
}
