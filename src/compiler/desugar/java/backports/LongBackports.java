package dexlab.backports;

public final class LongBackports {
  @Backport(owner = Long.class, api = 24)
  public static int hashCode(long value) {
    return (int) (value ^ (value >>> 32));
  }

  @Backport(owner = Long.class, api = 24)
  public static long max(long a, long b) {
    return Math.max(a, b);
  }

  @Backport(owner = Long.class, api = 24)
  public static long min(long a, long b) {
    return Math.min(a, b);
  }

  @Backport(owner = Long.class, api = 24)
  public static long sum(long a, long b) {
    return a + b;
  }

  @Backport(owner = Long.class, api = 26)
  public static int compareUnsigned(long a, long b) {
    return Long.compare(a ^ Long.MIN_VALUE, b ^ Long.MIN_VALUE);
  }

  @Backport(owner = Long.class, api = 26)
  public static long divideUnsigned(long dividend, long divisor) {
    // Halving makes the dividend non-negative; the estimate is then short by at most one.
    long estimate = divisor < 0 ? 0 : ((dividend >>> 1) / divisor) << 1;
    long rest = dividend - estimate * divisor;
    return (rest ^ Long.MIN_VALUE) < (divisor ^ Long.MIN_VALUE) ? estimate : estimate + 1;
  }

  @Backport(owner = Long.class, api = 26)
  public static long remainderUnsigned(long dividend, long divisor) {
    return dividend - Long.divideUnsigned(dividend, divisor) * divisor;
  }

  @Backport(owner = Long.class, api = 26)
  public static String toUnsignedString(long value) {
    return Long.toUnsignedString(value, 10);
  }

  @Backport(owner = Long.class, api = 26)
  public static String toUnsignedString(long value, int radix) {
    if (value >= 0) {
      return Long.toString(value, radix);
    }
    int base = radix < Character.MIN_RADIX || radix > Character.MAX_RADIX ? 10 : radix;
    long leading = Long.divideUnsigned(value, base);
    return Long.toString(leading, base).concat(Long.toString(value - leading * base, base));
  }

  @Backport(owner = Long.class, api = 26)
  public static long parseUnsignedLong(String text) {
    return Long.parseUnsignedLong(text, 10);
  }

  @Backport(owner = Long.class, api = 26)
  public static long parseUnsignedLong(String text, int radix) {
    if (text == null || text.length() < 2) {
      return Long.parseLong(text, radix);
    }
    // Without its last digit, every unsigned long fits a signed one.
    int last = text.length() - 1;
    String head = text.substring(0, last);
    long leading = head.equals("+") ? 0 : Long.parseLong(head, radix);
    int digit = Character.digit(text.charAt(last), radix);
    if (text.charAt(0) == '-' || digit < 0 || leading > Long.divideUnsigned(-1L - digit, radix)) {
      throw new NumberFormatException("Not an unsigned long: ".concat(text));
    }
    return leading * radix + digit;
  }

  @Backport(owner = Long.class, api = 33)
  public static long parseLong(CharSequence text, int begin, int end, int radix) {
    return Long.parseLong(text.subSequence(begin, end).toString(), radix);
  }

  @Backport(owner = Long.class, api = 33)
  public static long parseUnsignedLong(CharSequence text, int begin, int end, int radix) {
    // Not the library's method: before Java 9 it missed some overflows.
    return parseUnsignedLong(text.subSequence(begin, end).toString(), radix);
  }

  @Backport(owner = Long.class, api = 36)
  public static long compress(long value, long mask) {
    long result = 0;
    for (long target = 1; mask != 0; mask &= mask - 1, target <<= 1) {
      if ((value & Long.lowestOneBit(mask)) != 0) {
        result |= target;
      }
    }
    return result;
  }

  @Backport(owner = Long.class, api = 36)
  public static long expand(long value, long mask) {
    long result = 0;
    for (; mask != 0; mask &= mask - 1, value >>>= 1) {
      result |= Long.lowestOneBit(mask) * (value & 1);
    }
    return result;
  }
}
