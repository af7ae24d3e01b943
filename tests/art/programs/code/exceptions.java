// Handlers, finally blocks, and the values that are live into them.
// release: 8
package exceptions;

import java.io.IOException;

class Main {
  static int countdown;

  static int tick() {
    if (countdown-- == 0) throw new IllegalStateException();
    return countdown;
  }

  static String valuesAtEachThrow(int i, long l, String s) {
    double d = 0.5;
    try {
      tick();
      i += 1;
      l <<= 33;
      i = tick();
      s = s + "x";
      d = l = tick();
      int swap = i;
      i = (int) l;
      l = swap;
      tick();
      return "done";
    } catch (IllegalStateException e) {
      return i + " " + l + " " + s + " " + d;
    }
  }

  /** The result must not share a register with the old value, which the handler reads. */
  static long resultOrOld(long[] array, long value, int divisor) {
    try {
      value = array[0];
      value /= divisor;
    } catch (RuntimeException e) {
      return -value;
    }
    return value;
  }

  static void raise(int which) throws IOException {
    switch (which) {
      case 0: throw new IOException();
      case 1: throw new IllegalArgumentException();
      case 2: throw new NumberFormatException();
      case 3: throw new AssertionError();
      case 4: throw new ArithmeticException();
      default:
    }
  }

  static String order(int which) {
    StringBuilder path = new StringBuilder();
    try {
      try {
        try {
          raise(which);
        } catch (NumberFormatException e) {
          path.append("a");
          raise(0);
        } catch (IOException | ArithmeticException e) {
          path.append("b").append(e.getClass().getSimpleName());
        } finally {
          path.append("c");
        }
      } catch (RuntimeException e) {
        path.append("d");
        throw e;
      }
    } catch (Throwable t) {
      path.append("e").append(t.getClass().getSimpleName());
    }
    return path.toString();
  }

  @SuppressWarnings("finally")
  static int finallyDecides(int n) {
    int total = 0;
    for (int i = 0; ; i++) {
      try {
        try {
          if (i == n) return total;
          if (i == 1) continue;
          total += 10 / (i - 2);
        } finally {
          total += 100;
          if (i == 2) continue;
          if (i == 4) break;
        }
      } finally {
        total *= 2;
      }
    }
    return -total;
  }

  static int handlerIsLoopHeader(int n) {
    int caught = 0;
    while (n > 0) {
      try {
        n--;
        tick();
        caught++;
      } catch (IllegalStateException ignored) {
      }
    }
    return caught;
  }

  static int nothingThrows(int a) {
    try {
      a = a * 3 + 1;
    } catch (RuntimeException e) {
      a = tick();
    }
    return a;
  }

  static int recursive(int n) {
    if (n < 1) return 1;
    return recursive(n - 1) + recursive(n - 2) + recursive(n - 3) + recursive(n - 4) + recursive(n - 5);
  }

  static int overflow(int depth) {
    return overflow(depth + 1) + 1;
  }

  public static void main(String[] args) {
    for (int i = 0; i < 5; i++) {
      countdown = i;
      System.out.println(valuesAtEachThrow(10, 3, "s"));
    }
    System.out.println(resultOrOld(null, 5, 1) + " " + resultOrOld(new long[] {8}, 5, 0));
    for (int i = 0; i < 6; i++) System.out.println(order(i) + " " + finallyDecides(i));
    countdown = 2;
    System.out.println(handlerIsLoopHeader(5) + " " + nothingThrows(4) + " " + recursive(7));
    try {
      overflow(0);
    } catch (StackOverflowError e) {
      System.out.println("overflow");
    }
  }
}
