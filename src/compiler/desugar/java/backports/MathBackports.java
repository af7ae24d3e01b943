package dexlab.backports;

public final class MathBackports {
  @Backport(owner = Math.class, api = 24)
  public static int toIntExact(long value) {
    if ((int) value != value) {
      throw new ArithmeticException("integer overflow");
    }
    return (int) value;
  }

  @Backport(owner = Math.class, api = 24)
  public static int addExact(int a, int b) {
    return Math.toIntExact((long) a + b);
  }

  @Backport(owner = Math.class, api = 24)
  public static int subtractExact(int a, int b) {
    return Math.toIntExact((long) a - b);
  }

  @Backport(owner = Math.class, api = 24)
  public static int multiplyExact(int a, int b) {
    return Math.toIntExact((long) a * b);
  }

  @Backport(owner = Math.class, api = 24)
  public static long addExact(long a, long b) {
    long sum = a + b;
    if ((sum < a) != (b < 0)) {
      throw new ArithmeticException("long overflow");
    }
    return sum;
  }

  @Backport(owner = Math.class, api = 24)
  public static long subtractExact(long a, long b) {
    long difference = a - b;
    if ((difference > a) != (b < 0)) {
      throw new ArithmeticException("long overflow");
    }
    return difference;
  }

  @Backport(owner = Math.class, api = 24)
  public static long multiplyExact(long a, long b) {
    long product = a * b;
    boolean small = (int) a == a && (int) b == b;
    if (!small && b != 0 && (product / b != a || (a == Long.MIN_VALUE && b == -1))) {
      throw new ArithmeticException("long overflow");
    }
    return product;
  }

  @Backport(owner = Math.class, api = 31)
  public static long multiplyExact(long a, int b) {
    return Math.multiplyExact(a, (long) b);
  }

  @Backport(owner = Math.class, api = 24)
  public static int incrementExact(int value) {
    if (value == Integer.MAX_VALUE) {
      throw new ArithmeticException("integer overflow");
    }
    return value + 1;
  }

  @Backport(owner = Math.class, api = 24)
  public static int decrementExact(int value) {
    if (value == Integer.MIN_VALUE) {
      throw new ArithmeticException("integer overflow");
    }
    return value - 1;
  }

  @Backport(owner = Math.class, api = 24)
  public static int negateExact(int value) {
    if (value == Integer.MIN_VALUE) {
      throw new ArithmeticException("integer overflow");
    }
    return -value;
  }

  @Backport(owner = Math.class, api = 34)
  public static int absExact(int value) {
    return value < 0 ? Math.negateExact(value) : value;
  }

  @Backport(owner = Math.class, api = 24)
  public static long incrementExact(long value) {
    if (value == Long.MAX_VALUE) {
      throw new ArithmeticException("long overflow");
    }
    return value + 1;
  }

  @Backport(owner = Math.class, api = 24)
  public static long decrementExact(long value) {
    if (value == Long.MIN_VALUE) {
      throw new ArithmeticException("long overflow");
    }
    return value - 1;
  }

  @Backport(owner = Math.class, api = 24)
  public static long negateExact(long value) {
    if (value == Long.MIN_VALUE) {
      throw new ArithmeticException("long overflow");
    }
    return -value;
  }

  @Backport(owner = Math.class, api = 34)
  public static long absExact(long value) {
    return value < 0 ? Math.negateExact(value) : value;
  }

  @Backport(owner = Math.class, api = 24)
  public static int floorDiv(int a, int b) {
    return (a ^ b) < 0 && a % b != 0 ? a / b - 1 : a / b;
  }

  @Backport(owner = Math.class, api = 24)
  public static int floorMod(int a, int b) {
    int rest = a % b;
    return rest != 0 && (a ^ b) < 0 ? rest + b : rest;
  }

  @Backport(owner = Math.class, api = 24)
  public static long floorDiv(long a, long b) {
    return (a ^ b) < 0 && a % b != 0 ? a / b - 1 : a / b;
  }

  @Backport(owner = Math.class, api = 24)
  public static long floorMod(long a, long b) {
    long rest = a % b;
    return rest != 0 && (a ^ b) < 0 ? rest + b : rest;
  }

  @Backport(owner = Math.class, api = 31)
  public static long floorDiv(long a, int b) {
    return Math.floorDiv(a, (long) b);
  }

  @Backport(owner = Math.class, api = 31)
  public static int floorMod(long a, int b) {
    return (int) Math.floorMod(a, (long) b);
  }

  @Backport(owner = Math.class, api = 35)
  public static int ceilDiv(int a, int b) {
    return (a ^ b) >= 0 && a % b != 0 ? a / b + 1 : a / b;
  }

  @Backport(owner = Math.class, api = 35)
  public static int ceilMod(int a, int b) {
    int rest = a % b;
    return rest != 0 && (a ^ b) >= 0 ? rest - b : rest;
  }

  @Backport(owner = Math.class, api = 35)
  public static long ceilDiv(long a, long b) {
    return (a ^ b) >= 0 && a % b != 0 ? a / b + 1 : a / b;
  }

  @Backport(owner = Math.class, api = 35)
  public static long ceilMod(long a, long b) {
    long rest = a % b;
    return rest != 0 && (a ^ b) >= 0 ? rest - b : rest;
  }

  @Backport(owner = Math.class, api = 35)
  public static long ceilDiv(long a, int b) {
    return ceilDiv(a, (long) b);
  }

  @Backport(owner = Math.class, api = 35)
  public static int ceilMod(long a, int b) {
    return (int) ceilMod(a, (long) b);
  }

  @Backport(owner = Math.class, api = 35)
  public static int divideExact(int a, int b) {
    return b == -1 ? Math.negateExact(a) : a / b;
  }

  @Backport(owner = Math.class, api = 35)
  public static int floorDivExact(int a, int b) {
    return b == -1 ? Math.negateExact(a) : Math.floorDiv(a, b);
  }

  @Backport(owner = Math.class, api = 35)
  public static int ceilDivExact(int a, int b) {
    return b == -1 ? Math.negateExact(a) : ceilDiv(a, b);
  }

  @Backport(owner = Math.class, api = 35)
  public static long divideExact(long a, long b) {
    return b == -1 ? Math.negateExact(a) : a / b;
  }

  @Backport(owner = Math.class, api = 35)
  public static long floorDivExact(long a, long b) {
    return b == -1 ? Math.negateExact(a) : Math.floorDiv(a, b);
  }

  @Backport(owner = Math.class, api = 35)
  public static long ceilDivExact(long a, long b) {
    return b == -1 ? Math.negateExact(a) : ceilDiv(a, b);
  }

  @Backport(owner = Math.class, api = 31)
  public static long multiplyFull(int a, int b) {
    return (long) a * b;
  }

  @Backport(owner = Math.class, api = 31)
  public static long multiplyHigh(long a, long b) {
    // Long multiplication with 32-bit digits, of which the upper ones are signed.
    long lowA = a & 0xffffffffL;
    long lowB = b & 0xffffffffL;
    long middle = (a >> 32) * lowB + ((lowA * lowB) >>> 32);
    long carry = (lowA * (b >> 32) + (middle & 0xffffffffL)) >> 32;
    return (a >> 32) * (b >> 32) + (middle >> 32) + carry;
  }

  @Backport(owner = Math.class, api = 35)
  public static long unsignedMultiplyHigh(long a, long b) {
    return Math.multiplyHigh(a, b) + (a < 0 ? b : 0) + (b < 0 ? a : 0);
  }

  @Backport(owner = Math.class, api = 24)
  public static double nextDown(double value) {
    return -Math.nextUp(-value);
  }

  @Backport(owner = Math.class, api = 24)
  public static float nextDown(float value) {
    return -Math.nextUp(-value);
  }

  @Backport(owner = Math.class, api = 35)
  public static int clamp(long value, int min, int max) {
    return (int) clamp(value, (long) min, (long) max);
  }

  @Backport(owner = Math.class, api = 35)
  public static long clamp(long value, long min, long max) {
    if (min > max) {
      throw new IllegalArgumentException("min is not at most max");
    }
    return Math.max(min, Math.min(value, max));
  }

  @Backport(owner = Math.class, api = 35)
  public static double clamp(double value, double min, double max) {
    if (Double.isNaN(max) || Double.compare(min, max) > 0) {
      throw new IllegalArgumentException("min is not at most max");
    }
    return Math.max(min, Math.min(value, max));
  }

  @Backport(owner = Math.class, api = 35)
  public static float clamp(float value, float min, float max) {
    if (Float.isNaN(max) || Float.compare(min, max) > 0) {
      throw new IllegalArgumentException("min is not at most max");
    }
    return Math.max(min, Math.min(value, max));
  }

  @Backport(owner = Math.class, api = 37)
  public static int unsignedMultiplyExact(int a, int b) {
    long product = (a & 0xffffffffL) * (b & 0xffffffffL);
    if (product >>> 32 != 0) {
      throw new ArithmeticException("integer overflow");
    }
    return (int) product;
  }

  @Backport(owner = Math.class, api = 37)
  public static long unsignedMultiplyExact(long a, int b) {
    return unsignedMultiplyExact(a, b & 0xffffffffL);
  }

  @Backport(owner = Math.class, api = 37)
  public static long unsignedMultiplyExact(long a, long b) {
    if (unsignedMultiplyHigh(a, b) != 0) {
      throw new ArithmeticException("long overflow");
    }
    return a * b;
  }

  @Backport(owner = Math.class, api = 37)
  public static int powExact(int base, int exponent) {
    if (requireExponent(exponent) == 0) {
      return 1;
    }
    int root = powExact(base, exponent / 2);
    int square = Math.multiplyExact(root, root);
    return exponent % 2 == 0 ? square : Math.multiplyExact(square, base);
  }

  @Backport(owner = Math.class, api = 37)
  public static int unsignedPowExact(int base, int exponent) {
    if (requireExponent(exponent) == 0) {
      return 1;
    }
    int root = unsignedPowExact(base, exponent / 2);
    int square = unsignedMultiplyExact(root, root);
    return exponent % 2 == 0 ? square : unsignedMultiplyExact(square, base);
  }

  @Backport(owner = Math.class, api = 37)
  public static long powExact(long base, int exponent) {
    if (requireExponent(exponent) == 0) {
      return 1;
    }
    long root = powExact(base, exponent / 2);
    long square = Math.multiplyExact(root, root);
    return exponent % 2 == 0 ? square : Math.multiplyExact(square, base);
  }

  @Backport(owner = Math.class, api = 37)
  public static long unsignedPowExact(long base, int exponent) {
    if (requireExponent(exponent) == 0) {
      return 1;
    }
    long root = unsignedPowExact(base, exponent / 2);
    long square = unsignedMultiplyExact(root, root);
    return exponent % 2 == 0 ? square : unsignedMultiplyExact(square, base);
  }

  private static int requireExponent(int exponent) {
    if (exponent < 0) {
      throw new ArithmeticException("negative exponent");
    }
    return exponent;
  }
}
