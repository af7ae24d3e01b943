package dexlab.backports;

import java.lang.reflect.Method;

public final class MethodBackports {
  @Backport(owner = Method.class, api = 26, instance = true)
  public static int getParameterCount(Method method) {
    return method.getParameterTypes().length;
  }
}
