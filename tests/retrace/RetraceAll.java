import java.io.PrintStream;
import java.lang.reflect.Method;

/** Runs Google's retrace on pairs of a mapping and a trace, and writes each result to TRACE.out. */
public final class RetraceAll {
  private RetraceAll() {}

  public static void main(String[] paths) throws Exception {
    // By reflection, so that this file can be linted without R8.
    Method retrace =
        Class.forName("com.android.tools.r8.retrace.Retrace").getMethod("main", String[].class);
    for (int i = 0; i < paths.length; i += 2) {
      try (PrintStream out = new PrintStream(paths[i + 1] + ".out", "UTF-8")) {
        System.setOut(out);
        retrace.invoke(null, (Object) new String[] {paths[i], paths[i + 1]});
      }
    }
  }
}
