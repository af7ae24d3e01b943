package dexlab.backports;

import java.lang.reflect.Constructor;

public final class ConstructorBackports {
  @Backport(owner = Constructor.class, api = 26, instance = true)
  public static int getParameterCount(Constructor<?> constructor) {
    return constructor.getParameterTypes().length;
  }
}
