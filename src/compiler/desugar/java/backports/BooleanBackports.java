package dexlab.backports;

public final class BooleanBackports {
  @Backport(owner = Boolean.class, api = 24)
  public static int hashCode(boolean value) {
    return value ? 1231 : 1237;
  }

  @Backport(owner = Boolean.class, api = 24)
  public static boolean logicalAnd(boolean a, boolean b) {
    return a & b;
  }

  @Backport(owner = Boolean.class, api = 24)
  public static boolean logicalOr(boolean a, boolean b) {
    return a | b;
  }

  @Backport(owner = Boolean.class, api = 24)
  public static boolean logicalXor(boolean a, boolean b) {
    return a ^ b;
  }
}
