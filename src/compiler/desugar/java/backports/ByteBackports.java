package dexlab.backports;

public final class ByteBackports {
  @Backport(owner = Byte.class, api = 24)
  public static int hashCode(byte value) {
    return value;
  }

  @Backport(owner = Byte.class, api = 26)
  public static int toUnsignedInt(byte value) {
    return value & 0xff;
  }

  @Backport(owner = Byte.class, api = 26)
  public static long toUnsignedLong(byte value) {
    return value & 0xff;
  }

  @Backport(owner = Byte.class, api = 31)
  public static int compareUnsigned(byte a, byte b) {
    return (a & 0xff) - (b & 0xff);
  }
}
