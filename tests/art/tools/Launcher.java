package dexlab.tools;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Launcher PACKAGE...: runs each PACKAGE.Main in one virtual machine, under a heading. */
public final class Launcher {
  public static void main(String[] packages) throws ReflectiveOperationException {
    for (String name : packages) {
      System.out.println("=== " + name);
      Method main = Class.forName(name + ".Main").getMethod("main", String[].class);
      main.setAccessible(true);
      try {
        main.invoke(null, (Object) new String[0]);
      } catch (InvocationTargetException e) {
        System.out.print("uncaught: ");
        e.getCause().printStackTrace(System.out);
      }
    }
    // A program that went wrong may have left threads that would wait for ever.
    System.out.flush();
    System.exit(0);
  }
}
