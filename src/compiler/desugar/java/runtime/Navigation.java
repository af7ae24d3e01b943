package dexlab.runtime;

import androidx.navigation.NavType;

/** A navigation graph names its arguments' classes in XML, which desugaring does not see. */
public final class Navigation {
  private Navigation() {}

  /** Prefers the desugared library's class of that name, as the program's code now does. */
  public static NavType fromArgType(NavType.Companion types, String name, String packageName) {
    if (name == null || !name.startsWith("java.")) {
      return types.fromArgType(name, packageName);
    }
    try {
      return types.fromArgType("j$.".concat(name.substring("java.".length())), packageName);
    } catch (RuntimeException failure) {
      if (failure.getCause() instanceof ClassNotFoundException) {
        return types.fromArgType(name, packageName);
      }
      throw failure;
    }
  }
}
