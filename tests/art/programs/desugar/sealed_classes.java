// Sealed classes, switch expressions and instanceof patterns.
// no dex: PermittedSubclasses
package sealed_classes;

class Main {
  sealed interface Shape permits Circle, Open {}
  static final class Circle implements Shape { final int radius = 2; }
  static non-sealed class Open implements Shape {}
  sealed static class Base {}
  static final class Only extends Base {}

  /** javac spills the operand stack around a switch expression that holds a try block. */
  static String spilled(int key) {
    return new String("v" + (10 + switch (key) {
      case 0, 1 -> {
        try {
          yield 6 / key;
        } catch (ArithmeticException e) {
          yield -1;
        }
      }
      default -> 0;
    }));
  }

  public static void main(String[] args) {
    for (Shape shape : new Shape[] {new Circle(), new Open() {}, null}) {
      System.out.println(shape instanceof Circle circle && circle.radius > 1 ? "circle" : "other");
    }
    System.out.println((new Only() instanceof Base) + spilled(0) + spilled(1) + spilled(2));
  }
}
