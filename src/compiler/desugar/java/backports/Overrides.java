package dexlab.backports;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * Reaches a subclass's override of a backported method. That takes reflection: an ordinary call
 * names the library's method, and fails to link on a device that lacks it.
 */
final class Overrides {
  private Overrides() {}

  /** Null unless the receiver's class overrides the owner's method. */
  static Method find(Object receiver, Class<?> owner, String name, Class<?>[] parameters) {
    if (receiver.getClass() == owner) {
      return null;
    }
    try {
      Method method = receiver.getClass().getMethod(name, parameters);
      return method.getDeclaringClass() == owner ? null : method;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  static Object call(Method method, Object receiver, Object[] arguments) {
    method.setAccessible(true);
    try {
      return method.invoke(receiver, arguments);
    } catch (InvocationTargetException e) {
      throw Overrides.<RuntimeException>rethrow(e.getCause());
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> T rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
