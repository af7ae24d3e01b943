// A shortened null check throws the same exception, without a message, from the same line.
// dex if release: null_checks\.Main\.required:[^\n]*\n[^\n]*Objects;\.requireNonNull
package null_checks;

final class Main {
  static final class Special extends NullPointerException {
    private static final long serialVersionUID = 1;
  }

  static int steps;

  private Main(Object value) {
    this(value == null ? 0 : 1);
    if (value == null) {
      throw new NullPointerException();
    }
  }

  private Main(int step) { steps += step; }

  static <T> T required(T value) {
    if (value == null) {
      throw new NullPointerException();
    }
    return value;
  }

  static void otherWayRound(int[] value) {
    steps++;
    if (value != null) {
      steps += value.length;
    } else {
      throw new NullPointerException();
    }
  }

  static void others(Object first, Object second, Object third, int number) {
    if (number == 0) throw new NullPointerException();
    if (first == null || second == null) throw new NullPointerException();
    if (third == null) throw new Special();
    if (first != third) throw new NullPointerException("message");
  }

  static void present(Object value) {
    if (value != null) throw new NullPointerException();
  }

  static void caught(Object value) {
    try {
      if (value == null) throw new NullPointerException();
    } catch (NullPointerException e) {
      steps += 100;
    }
    if (value == null) throw new NullPointerException();
  }

  static synchronized void locked(Object value) {
    if (value == null) throw new NullPointerException();
  }

  static void attempt(Runnable action) {
    try {
      action.run();
      System.out.println("passed " + steps);
    } catch (NullPointerException e) {
      StackTraceElement[] trace = e.getStackTrace();
      int line = trace[trace[0].getClassName().equals("java.util.Objects") ? 1 : 0].getLineNumber();
      System.out.println(e.getClass().getName() + " " + e.getMessage() + " " + line + " " + steps);
    }
  }

  public static void main(String[] args) {
    for (int[] value : new int[][] {null, {1, 2}}) {
      attempt(() -> steps += required(value).length);
      attempt(() -> otherWayRound(value));
      attempt(() -> new Main(value));
      attempt(() -> present(value));
      attempt(() -> caught(value));
      attempt(() -> locked(value));
      attempt(() -> others("", value, "", 1));
      attempt(() -> others("", "", value, 1));
      attempt(() -> others(value, value, value, 0));
    }
    System.out.println(Thread.holdsLock(Main.class));
  }
}
// keep: -dontobfuscate -dontoptimize -keepattributes SourceFile,LineNumberTable
