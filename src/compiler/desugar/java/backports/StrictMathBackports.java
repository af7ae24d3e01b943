package dexlab.backports;

/** Exact operations, so Math's. Those newer than JDK 17, which builds this, are called directly. */
public final class StrictMathBackports {
  @Backport(owner = StrictMath.class, api = 24)
  public static int toIntExact(long value) {
    return Math.toIntExact(value);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static int addExact(int a, int b) {
    return Math.addExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static int subtractExact(int a, int b) {
    return Math.subtractExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static int multiplyExact(int a, int b) {
    return Math.multiplyExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static long addExact(long a, long b) {
    return Math.addExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static long subtractExact(long a, long b) {
    return Math.subtractExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static long multiplyExact(long a, long b) {
    return Math.multiplyExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 31)
  public static long multiplyExact(long a, int b) {
    return Math.multiplyExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 34)
  public static int incrementExact(int value) {
    return Math.incrementExact(value);
  }

  @Backport(owner = StrictMath.class, api = 34)
  public static int decrementExact(int value) {
    return Math.decrementExact(value);
  }

  @Backport(owner = StrictMath.class, api = 34)
  public static int negateExact(int value) {
    return Math.negateExact(value);
  }

  @Backport(owner = StrictMath.class, api = 34)
  public static int absExact(int value) {
    return Math.absExact(value);
  }

  @Backport(owner = StrictMath.class, api = 34)
  public static long incrementExact(long value) {
    return Math.incrementExact(value);
  }

  @Backport(owner = StrictMath.class, api = 34)
  public static long decrementExact(long value) {
    return Math.decrementExact(value);
  }

  @Backport(owner = StrictMath.class, api = 34)
  public static long negateExact(long value) {
    return Math.negateExact(value);
  }

  @Backport(owner = StrictMath.class, api = 34)
  public static long absExact(long value) {
    return Math.absExact(value);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static int floorDiv(int a, int b) {
    return Math.floorDiv(a, b);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static int floorMod(int a, int b) {
    return Math.floorMod(a, b);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static long floorDiv(long a, long b) {
    return Math.floorDiv(a, b);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static long floorMod(long a, long b) {
    return Math.floorMod(a, b);
  }

  @Backport(owner = StrictMath.class, api = 31)
  public static long floorDiv(long a, int b) {
    return Math.floorDiv(a, b);
  }

  @Backport(owner = StrictMath.class, api = 31)
  public static int floorMod(long a, int b) {
    return Math.floorMod(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static int ceilDiv(int a, int b) {
    return MathBackports.ceilDiv(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static int ceilMod(int a, int b) {
    return MathBackports.ceilMod(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static long ceilDiv(long a, long b) {
    return MathBackports.ceilDiv(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static long ceilMod(long a, long b) {
    return MathBackports.ceilMod(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static long ceilDiv(long a, int b) {
    return MathBackports.ceilDiv(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static int ceilMod(long a, int b) {
    return MathBackports.ceilMod(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static int divideExact(int a, int b) {
    return MathBackports.divideExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static int floorDivExact(int a, int b) {
    return MathBackports.floorDivExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static int ceilDivExact(int a, int b) {
    return MathBackports.ceilDivExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static long divideExact(long a, long b) {
    return MathBackports.divideExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static long floorDivExact(long a, long b) {
    return MathBackports.floorDivExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static long ceilDivExact(long a, long b) {
    return MathBackports.ceilDivExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 31)
  public static long multiplyFull(int a, int b) {
    return Math.multiplyFull(a, b);
  }

  @Backport(owner = StrictMath.class, api = 31)
  public static long multiplyHigh(long a, long b) {
    return Math.multiplyHigh(a, b);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static long unsignedMultiplyHigh(long a, long b) {
    return MathBackports.unsignedMultiplyHigh(a, b);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static double nextDown(double value) {
    return Math.nextDown(value);
  }

  @Backport(owner = StrictMath.class, api = 24)
  public static float nextDown(float value) {
    return Math.nextDown(value);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static int clamp(long value, int min, int max) {
    return MathBackports.clamp(value, min, max);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static long clamp(long value, long min, long max) {
    return MathBackports.clamp(value, min, max);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static double clamp(double value, double min, double max) {
    return MathBackports.clamp(value, min, max);
  }

  @Backport(owner = StrictMath.class, api = 35)
  public static float clamp(float value, float min, float max) {
    return MathBackports.clamp(value, min, max);
  }

  @Backport(owner = StrictMath.class, api = 37)
  public static int unsignedMultiplyExact(int a, int b) {
    return MathBackports.unsignedMultiplyExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 37)
  public static long unsignedMultiplyExact(long a, int b) {
    return MathBackports.unsignedMultiplyExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 37)
  public static long unsignedMultiplyExact(long a, long b) {
    return MathBackports.unsignedMultiplyExact(a, b);
  }

  @Backport(owner = StrictMath.class, api = 37)
  public static int powExact(int base, int exponent) {
    return MathBackports.powExact(base, exponent);
  }

  @Backport(owner = StrictMath.class, api = 37)
  public static int unsignedPowExact(int base, int exponent) {
    return MathBackports.unsignedPowExact(base, exponent);
  }

  @Backport(owner = StrictMath.class, api = 37)
  public static long powExact(long base, int exponent) {
    return MathBackports.powExact(base, exponent);
  }

  @Backport(owner = StrictMath.class, api = 37)
  public static long unsignedPowExact(long base, int exponent) {
    return MathBackports.unsignedPowExact(base, exponent);
  }
}
