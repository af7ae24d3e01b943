import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;

/**
 * Calls D8 or R8 again and again in one JVM, as a Gradle daemon does.
 *
 * <p>Arguments: the tool's class, a pipe of requests and a pipe for replies. The first reply is the
 * process id. A request is a count and that many strings, each a length and UTF-8. Its reply is a
 * line of five numbers: nanoseconds, then the count and milliseconds of young and of old garbage
 * collections. A compilation that fails ends the process, as it does the tool's own.
 */
public final class WarmDriver {
  public static void main(String[] arguments) throws Exception {
    Method tool = Class.forName(arguments[0]).getMethod("main", String[].class);
    DataInputStream requests =
        new DataInputStream(new BufferedInputStream(new FileInputStream(arguments[1])));
    PrintStream replies = new PrintStream(new FileOutputStream(arguments[2]), true);
    replies.println(ProcessHandle.current().pid());
    while (true) {
      String[] flags = readRequest(requests);
      long[] before = collections();
      long start = System.nanoTime();
      tool.invoke(null, (Object) flags);
      StringBuilder reply = new StringBuilder().append(System.nanoTime() - start);
      long[] after = collections();
      for (int i = 0; i < after.length; i++) {
        reply.append(' ').append(after[i] - before[i]);
      }
      System.out.flush();
      replies.println(reply);
    }
  }

  private static String[] readRequest(DataInputStream requests) throws Exception {
    String[] words = new String[requests.readInt()];
    for (int i = 0; i < words.length; i++) {
      words[i] = new String(requests.readNBytes(requests.readInt()), StandardCharsets.UTF_8);
    }
    return words;
  }

  private static long[] collections() {
    long[] totals = new long[4];
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      String name = collector.getName();
      // These count the pauses within cycles that another bean reports, or G1's marking.
      if (name.endsWith("Pauses") || name.equals("G1 Concurrent GC")) {
        continue;
      }
      int first = name.matches(".*(Young|Copy|Scavenge|Minor).*") ? 0 : 2;
      totals[first] += collector.getCollectionCount();
      totals[first + 1] += collector.getCollectionTime();
    }
    return totals;
  }
}
