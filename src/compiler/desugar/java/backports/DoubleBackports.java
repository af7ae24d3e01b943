package dexlab.backports;

public final class DoubleBackports {
  @Backport(owner = Double.class, api = 24)
  public static int hashCode(double value) {
    long bits = Double.doubleToLongBits(value);
    return (int) (bits ^ (bits >>> 32));
  }

  @Backport(owner = Double.class, api = 24)
  public static double max(double a, double b) {
    return Math.max(a, b);
  }

  @Backport(owner = Double.class, api = 24)
  public static double min(double a, double b) {
    return Math.min(a, b);
  }

  @Backport(owner = Double.class, api = 24)
  public static double sum(double a, double b) {
    return a + b;
  }

  @Backport(owner = Double.class, api = 24)
  public static boolean isFinite(double value) {
    return Math.abs(value) < Double.POSITIVE_INFINITY;
  }
}
