package dexlab.backports;

/** Devices below API 19 lose suppressed exceptions; the others keep them. */
public final class ThrowableBackports {
  @Backport(owner = Throwable.class, api = 19, instance = true)
  public static void addSuppressed(Throwable primary, Throwable suppressed) {
    try {
      primary.addSuppressed(suppressed);
    } catch (NoSuchMethodError e) {
      // There is nowhere to keep it.
    }
  }

  @Backport(owner = Throwable.class, api = 19, instance = true)
  public static Throwable[] getSuppressed(Throwable primary) {
    try {
      return primary.getSuppressed();
    } catch (NoSuchMethodError e) {
      return new Throwable[0];
    }
  }
}
