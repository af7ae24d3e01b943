// A call names its one target, and a call with two goes on choosing.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass devirtualise |
// no dex if shrunk on: single_targets/Main\$Shape;\.only
// dex if shrunk off: single_targets/Main\$Shape;\.only
// dex if shrunk on: single_targets/Main\$Shape;\.both
package single_targets;

class Main {
  interface Shape {
    void only();

    void both();
  }

  abstract static class Base implements Shape {
    @Override
    public synchronized void only() {
      System.out.println("only");
    }
  }

  static class Round extends Base implements Shape {
    @Override
    public void both() {
      System.out.println("round");
    }
  }

  static class Square extends Base {
    @Override
    public void both() {
      System.out.println("square");
    }
  }

  public static void main(String[] args) {
    for (Shape shape : new Shape[] {new Round(), new Square()}) {
      shape.only();
      shape.both();
    }
  }
}
