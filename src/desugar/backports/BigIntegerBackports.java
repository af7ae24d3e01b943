package dexlab.backports;

import java.math.BigInteger;

public final class BigIntegerBackports {
  @Backport(owner = BigInteger.class, api = 31, instance = true)
  public static byte byteValueExact(BigInteger value) {
    return (byte) narrow(value, Byte.SIZE);
  }

  @Backport(owner = BigInteger.class, api = 31, instance = true)
  public static short shortValueExact(BigInteger value) {
    return (short) narrow(value, Short.SIZE);
  }

  @Backport(owner = BigInteger.class, api = 31, instance = true)
  public static int intValueExact(BigInteger value) {
    return (int) narrow(value, Integer.SIZE);
  }

  @Backport(owner = BigInteger.class, api = 31, instance = true)
  public static long longValueExact(BigInteger value) {
    return narrow(value, Long.SIZE);
  }

  private static long narrow(BigInteger value, int bits) {
    if (value.bitLength() >= bits) {
      throw new ArithmeticException("BigInteger out of range");
    }
    return value.longValue();
  }
}
