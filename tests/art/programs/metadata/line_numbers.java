// Stack traces name the same files and lines as on the JVM, in both modes.
package line_numbers;

import java.util.function.IntSupplier;

class Main {
  int field;

  interface WithBody {
    default int divide(int divisor) {
      return 1 / divisor;
    }
  }

  static class Failing {
    Failing(int[] array) {
      array[0] = 1;
    }
  }

  static int pass(int value) {
    return value;
  }

  static synchronized int fail(int which, Main none, int[] empty, Object text) {
    int zero = empty.length;
    if (which == 0) return none.field;
    if (which == 1) return empty[0];
    if (which == 2) return 1 / zero;
    if (which == 3) return (Integer) text;
    if (which == 4) return new int[zero - 1].length;
    if (which == 5) return new WithBody() {}.divide(zero);
    if (which == 6) new Failing(empty);
    if (which == 7) {
      IntSupplier lambda =
          () ->
              1 % zero;
      return lambda.getAsInt();
    }
    if (which == 8) {
      return new StringBuilder()
          .append(pass(1))
          .deleteCharAt(5)
          .length();
    }
    // The same code on two lines must not be merged.
    if (which == 9) {
      throw new IllegalStateException();
    }
    if (which == 10) {
      throw new IllegalStateException();
    }
    // The update runs after a later line.
    for (int i = 0; which == 11; i += empty[i]) {
      pass(i);
    }
    try {
      return pass(none.field);
    } finally {
      if (which == 12) pass(empty[1]);
    }
  }

  public static void main(String[] args) {
    for (int which = 0; which <= 13; which++) {
      try {
        fail(which, null, new int[0], "text");
      } catch (RuntimeException e) {
        for (StackTraceElement frame : e.getStackTrace()) {
          // Frames of compiler-made classes and methods have no line, or line 0.
          if ("line_numbers.java".equals(frame.getFileName()) && frame.getLineNumber() > 0) {
            System.out.print(frame.getLineNumber() + " ");
          }
        }
        System.out.println(e.getClass().getName());
      }
    }
  }
}
// keep: -dontobfuscate -dontoptimize -keepattributes SourceFile,LineNumberTable
