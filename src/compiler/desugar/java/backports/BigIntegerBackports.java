package dexlab.backports;

import java.lang.reflect.Method;
import java.math.BigInteger;

public final class BigIntegerBackports {
  @Backport(owner = BigInteger.class, api = 31, instance = true)
  public static byte byteValueExact(BigInteger value) {
    Number result = ofOverride(value, "byteValueExact");
    return result == null ? byteValueExactOfBase(value) : result.byteValue();
  }

  public static byte byteValueExactOfBase(BigInteger value) {
    return (byte) narrow(value, Byte.SIZE);
  }

  @Backport(owner = BigInteger.class, api = 31, instance = true)
  public static short shortValueExact(BigInteger value) {
    Number result = ofOverride(value, "shortValueExact");
    return result == null ? shortValueExactOfBase(value) : result.shortValue();
  }

  public static short shortValueExactOfBase(BigInteger value) {
    return (short) narrow(value, Short.SIZE);
  }

  @Backport(owner = BigInteger.class, api = 31, instance = true)
  public static int intValueExact(BigInteger value) {
    Number result = ofOverride(value, "intValueExact");
    return result == null ? intValueExactOfBase(value) : result.intValue();
  }

  public static int intValueExactOfBase(BigInteger value) {
    return (int) narrow(value, Integer.SIZE);
  }

  @Backport(owner = BigInteger.class, api = 31, instance = true)
  public static long longValueExact(BigInteger value) {
    Number result = ofOverride(value, "longValueExact");
    return result == null ? longValueExactOfBase(value) : result.longValue();
  }

  public static long longValueExactOfBase(BigInteger value) {
    return narrow(value, Long.SIZE);
  }

  private static Number ofOverride(BigInteger value, String name) {
    Method override = Overrides.find(value, BigInteger.class, name, null);
    return override == null ? null : (Number) Overrides.call(override, value, null);
  }

  private static long narrow(BigInteger value, int bits) {
    if (value.bitLength() >= bits) {
      throw new ArithmeticException("BigInteger out of range");
    }
    return bits <= Integer.SIZE ? value.intValue() : value.longValue();
  }
}
