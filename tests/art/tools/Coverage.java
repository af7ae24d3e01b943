package dexlab.tools;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.TreeMap;

/** Coverage PACKAGE: runs PACKAGE.Main, then prints which of the package's probes were passed. */
public final class Coverage {
  private static final Map<String, boolean[]> PROBES = new TreeMap<>();

  /** Called by the code that Instrumenter adds. */
  public static synchronized boolean[] probes(String className, int count) {
    if (!PROBES.containsKey(className)) {
      PROBES.put(className, new boolean[count]);
    }
    return PROBES.get(className);
  }

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Method main = Class.forName(arguments[0] + ".Main").getMethod("main", String[].class);
    main.setAccessible(true);
    main.invoke(null, (Object) new String[0]);
    for (Map.Entry<String, boolean[]> entry : PROBES.entrySet()) {
      StringBuilder marks = new StringBuilder();
      for (boolean passed : entry.getValue()) {
        marks.append(passed ? 'x' : '.');
      }
      // Kotlin's library takes other paths on Android.
      if (entry.getKey().startsWith(arguments[0] + "/") && marks.indexOf("x") >= 0) {
        System.out.println("probes " + entry.getKey() + " " + marks);
      }
    }
  }
}
