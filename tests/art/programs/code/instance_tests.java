// After a branch on instance-of, ART's verifier gives the register the tested type. That must never
// make it forget the type that the register had.
// d8 fails: ART rejects its code for these too
package instance_tests;

import java.util.Objects;

class Main {
  interface Shape {}

  static class Circle implements Shape {
    int radius = 2;
  }

  static class Square implements Shape {}

  static int nullOnFirstRound(int rounds) {
    Circle circle = null;
    int sum = 0;
    for (int i = 0; i < rounds; i++) {
      Object same = circle;
      if (same instanceof String) {
        sum += 100;
      }
      if (i > 0) {
        sum += circle.radius;
      }
      circle = new Circle();
    }
    return sum;
  }

  static int nullOnOneBranch(boolean none) {
    Circle circle = none ? null : new Circle();
    Object same = circle;
    return same instanceof Square ? circle.radius : -1;
  }

  static int throughRequireNonNull(int rounds) {
    Circle circle = null;
    int sum = 0;
    for (int i = 0; i < rounds; i++) {
      if (i > 0 && !(Objects.requireNonNull((Object) circle) instanceof Square)) {
        sum++;
      }
      sum += i > 0 ? circle.radius : 0;
      circle = new Circle();
    }
    return sum;
  }

  static int elementOfNull(int rounds) {
    Circle[] circles = null;
    int sum = 0;
    for (int i = 0; i < rounds; i++) {
      if (i > 0) {
        Circle circle = circles[0];
        try {
          if ((Object) circle instanceof String) {
            sum += 100;
          }
        } catch (LinkageError e) {
          sum = -1;
        }
        sum += circle.radius;
      }
      circles = new Circle[] {new Circle()};
    }
    return sum;
  }

  static Shape[] eitherKindOfArray(Shape[] shapes) {
    if (shapes instanceof Circle[] || shapes instanceof Square[]) {
      return shapes;
    }
    return new Shape[0];
  }

  public static void main(String[] args) {
    System.out.println(nullOnFirstRound(3) + " " + nullOnOneBranch(true) + " " + nullOnOneBranch(false));
    System.out.println(throughRequireNonNull(3) + " " + elementOfNull(3));
    System.out.println(eitherKindOfArray(new Square[2]).length + " " + eitherKindOfArray(new Shape[5]).length);
  }
}
