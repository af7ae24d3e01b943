package dexlab.backports;

public final class FloatBackports {
  @Backport(owner = Float.class, api = 24)
  public static int hashCode(float value) {
    return Float.floatToIntBits(value);
  }

  @Backport(owner = Float.class, api = 24)
  public static float max(float a, float b) {
    return Math.max(a, b);
  }

  @Backport(owner = Float.class, api = 24)
  public static float min(float a, float b) {
    return Math.min(a, b);
  }

  @Backport(owner = Float.class, api = 24)
  public static float sum(float a, float b) {
    return a + b;
  }

  @Backport(owner = Float.class, api = 24)
  public static boolean isFinite(float value) {
    return Math.abs(value) < Float.POSITIVE_INFINITY;
  }

  @Backport(owner = Float.class, api = 36)
  public static float float16ToFloat(short half) {
    int exponent = (half >> 10) & 0x1f;
    int fraction = half & 0x3ff;
    float magnitude;
    if (exponent == 0x1f) {
      magnitude = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
    } else if (exponent == 0) {
      magnitude = fraction * 0x1p-24f;
    } else {
      magnitude = Math.scalb((float) (0x400 + fraction), exponent - 25);
    }
    return half < 0 ? -magnitude : magnitude;
  }

  @Backport(owner = Float.class, api = 36)
  public static short floatToFloat16(float value) {
    int sign = (Float.floatToRawIntBits(value) >>> 16) & 0x8000;
    float magnitude = Math.abs(value);
    if (Float.isNaN(value)) {
      return (short) (sign | 0x7e00);
    }
    if (magnitude >= 65520f) { // halfway from the largest half to the next power of two
      return (short) (sign | 0x7c00);
    }
    // The significand's leading bit, and a carry from rounding, add to the exponent field.
    int exponent = Math.max(Math.getExponent(magnitude), -14);
    int significand = (int) Math.rint(Math.scalb(magnitude, 10 - exponent));
    return (short) (sign | (((exponent + 14) << 10) + significand));
  }
}
