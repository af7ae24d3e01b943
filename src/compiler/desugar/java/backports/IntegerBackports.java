package dexlab.backports;

public final class IntegerBackports {
  @Backport(owner = Integer.class, api = 24)
  public static int hashCode(int value) {
    return value;
  }

  @Backport(owner = Integer.class, api = 24)
  public static int max(int a, int b) {
    return Math.max(a, b);
  }

  @Backport(owner = Integer.class, api = 24)
  public static int min(int a, int b) {
    return Math.min(a, b);
  }

  @Backport(owner = Integer.class, api = 24)
  public static int sum(int a, int b) {
    return a + b;
  }

  @Backport(owner = Integer.class, api = 26)
  public static long toUnsignedLong(int value) {
    return value & 0xffffffffL;
  }

  @Backport(owner = Integer.class, api = 26)
  public static int compareUnsigned(int a, int b) {
    return Integer.compare(a ^ Integer.MIN_VALUE, b ^ Integer.MIN_VALUE);
  }

  @Backport(owner = Integer.class, api = 26)
  public static int divideUnsigned(int dividend, int divisor) {
    return (int) ((dividend & 0xffffffffL) / (divisor & 0xffffffffL));
  }

  @Backport(owner = Integer.class, api = 26)
  public static int remainderUnsigned(int dividend, int divisor) {
    return (int) ((dividend & 0xffffffffL) % (divisor & 0xffffffffL));
  }

  @Backport(owner = Integer.class, api = 26)
  public static String toUnsignedString(int value) {
    return Long.toString(value & 0xffffffffL);
  }

  @Backport(owner = Integer.class, api = 26)
  public static String toUnsignedString(int value, int radix) {
    return Long.toString(value & 0xffffffffL, radix);
  }

  @Backport(owner = Integer.class, api = 26)
  public static int parseUnsignedInt(String text) {
    return Integer.parseUnsignedInt(text, 10);
  }

  @Backport(owner = Integer.class, api = 26)
  public static int parseUnsignedInt(String text, int radix) {
    long value = Long.parseLong(text, radix);
    if (value >>> 32 != 0 || text.charAt(0) == '-') {
      throw new NumberFormatException("Not an unsigned int: ".concat(text));
    }
    return (int) value;
  }

  @Backport(owner = Integer.class, api = 33)
  public static int parseInt(CharSequence text, int begin, int end, int radix) {
    return Integer.parseInt(text.subSequence(begin, end).toString(), radix);
  }

  @Backport(owner = Integer.class, api = 33)
  public static int parseUnsignedInt(CharSequence text, int begin, int end, int radix) {
    return Integer.parseUnsignedInt(text.subSequence(begin, end).toString(), radix);
  }

  @Backport(owner = Integer.class, api = 36)
  public static int compress(int value, int mask) {
    int result = 0;
    for (int target = 1; mask != 0; mask &= mask - 1, target <<= 1) {
      if ((value & Integer.lowestOneBit(mask)) != 0) {
        result |= target;
      }
    }
    return result;
  }

  @Backport(owner = Integer.class, api = 36)
  public static int expand(int value, int mask) {
    int result = 0;
    for (; mask != 0; mask &= mask - 1, value >>>= 1) {
      result |= Integer.lowestOneBit(mask) * (value & 1);
    }
    return result;
  }
}
