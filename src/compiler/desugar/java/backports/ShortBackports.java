package dexlab.backports;

public final class ShortBackports {
  @Backport(owner = Short.class, api = 24)
  public static int hashCode(short value) {
    return value;
  }

  @Backport(owner = Short.class, api = 26)
  public static int toUnsignedInt(short value) {
    return value & 0xffff;
  }

  @Backport(owner = Short.class, api = 26)
  public static long toUnsignedLong(short value) {
    return value & 0xffff;
  }

  @Backport(owner = Short.class, api = 31)
  public static int compareUnsigned(short a, short b) {
    return (a & 0xffff) - (b & 0xffff);
  }
}
