package app;

import java.util.function.IntUnaryOperator;

/** Prints a trace from each kind of method that desugaring or renaming changes. */
public final class Crash {
  private Crash() {}

  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  interface Step {
    default int twice(int n) {
      return hidden(n)
          + hidden(n + 1);
    }

    private int hidden(int n) {
      return Tools.check(n);
    }
  }

  /** Below API 24 only its companion is left. */
  interface Tools {
    static int check(int n) {
      if (n == 0) {
        throw new Failure();
      }
      return 12 / (n - 1);
    }
  }

  static class Base<T> implements Step {
    Base() {
      this(0);
    }

    Base(int n) {
      Tools.check(n + 2);
      Tools.check(n);
    }

    Base(long n) {
      Tools.check((int) n);
    }

    int take(T value) {
      return 0;
    }
  }

  static final class Derived extends Base<String> {
    Derived() {
      super(5);
    }

    @Override
    int take(String value) {
      return secret(value.length());
    }
  }

  private static int secret(int n) {
    IntUnaryOperator inner = m -> Tools.check(m);
    return inner.applyAsInt(n);
  }

  public static int kept(int n) {
    return Tools.check(n);
  }

  public static int kept(int n, int m) {
    int first = Tools.check(n);
    int second = Tools.check(m);
    return first + second;
  }

  public static int kept(String text) {
    return kept(5, text.length());
  }

  static int longer(int n) {
    int sum = 0;
    for (int i = 2; i < 4; i++) {
      sum += Tools.check(n + i);
      sum += Tools.check(n + i + 4);
      sum += Tools.check(n + i + 8);
    }
    return sum
        / (n + 30);
  }

  static void attempt(int n) {
    Base<String> base = new Derived();
    switch (n) {
      case 0 -> base.twice(0);
      case 1 -> base.twice(-1);
      case 2 -> base.twice(1);
      case 3 -> new Base<>();
      case 4 -> new Base<>(-2);
      case 5 -> new Base<>(0L);
      case 6 -> base.take("");
      case 7 -> kept(0);
      case 8 -> kept(0, 5);
      case 9 -> kept("");
      case 10 -> longer(-2);
      case 11 -> longer(-6);
      case 12 -> longer(-10);
      default -> longer(-30);
    }
  }

  public static void main(String[] arguments) {
    for (int n = 0; n < 14; n++) {
      try {
        attempt(n);
      } catch (RuntimeException exception) {
        System.out.println(exception.getClass().getName());
        for (StackTraceElement frame : exception.getStackTrace()) {
          System.out.println("\tat " + frame);
        }
      }
    }
  }
}
