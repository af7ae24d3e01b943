package androidx.navigation;

/** Declares what {@code dexlab.runtime.Navigation} uses. */
public abstract class NavType {
  /** Kotlin's companion object. */
  public static final class Companion {
    public native NavType fromArgType(String type, String packageName);
  }
}
