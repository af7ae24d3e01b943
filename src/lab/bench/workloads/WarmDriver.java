import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
    Tool tool = new Tool(arguments[0]);
    DataInputStream requests =
        new DataInputStream(new BufferedInputStream(new FileInputStream(arguments[1])));
    PrintStream replies = new PrintStream(new FileOutputStream(arguments[2]), true);
    replies.println(ProcessHandle.current().pid());
    while (true) {
      String[] flags = readRequest(requests);
      long[] before = collections();
      long start = System.nanoTime();
      tool.call(flags);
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

  /**
   * Calls the tool through its API, so that libraries and the class path stay open between calls,
   * as a build tool keeps them. It uses reflection, because it is compiled without the tool's jar.
   */
  private static final class Tool {
    private static final String API = "com.android.tools.r8.";

    private final Class<?> tool;
    /** Null for a jar that has only a main method. */
    private final Class<?> command;

    private final Map<Path, Library> libraries = new HashMap<>();

    Tool(String name) throws ClassNotFoundException {
      tool = Class.forName(name);
      boolean hasApi = tool.getResource(tool.getSimpleName() + "Command.class") != null;
      command = hasApi ? Class.forName(name + "Command") : null;
    }

    void call(String[] flags) throws Exception {
      if (command == null) {
        tool.getMethod("main", String[].class).invoke(null, (Object) flags);
        return;
      }
      List<String> rest = new ArrayList<>();
      List<Object> library = new ArrayList<>();
      List<Object> classpath = new ArrayList<>();
      for (int i = 0; i < flags.length; i++) {
        boolean isLibrary = flags[i].equals("--lib");
        boolean namesClasses = isLibrary || flags[i].equals("--classpath");
        if (namesClasses && i + 1 < flags.length && canKeepOpen(Path.of(flags[i + 1]))) {
          (isLibrary ? library : classpath).add(open(Path.of(flags[++i])));
        } else {
          rest.add(flags[i]);
        }
      }
      Class<?> origin = Class.forName(API + "origin.Origin");
      Object builder =
          command
              .getMethod("parse", String[].class, origin)
              .invoke(null, rest.toArray(new String[0]), origin.getMethod("root").invoke(null));
      add(builder, "addLibraryResourceProvider", library);
      add(builder, "addClasspathResourceProvider", classpath);
      tool.getMethod("run", command)
          .invoke(null, builder.getClass().getMethod("build").invoke(builder));
    }

    private static void add(Object builder, String method, List<Object> providers)
        throws Exception {
      for (Object provider : providers) {
        builder.getClass().getMethod(method, providerType()).invoke(builder, provider);
      }
    }

    private static Class<?> providerType() throws ClassNotFoundException {
      return Class.forName(API + "ClassFileResourceProvider");
    }

    private static boolean isJdk(Path path) {
      return Files.exists(path.resolve("lib/jrt-fs.jar"));
    }

    private static boolean canKeepOpen(Path path) {
      return isJdk(path) || (Files.isRegularFile(path) && path.toString().endsWith(".jar"));
    }

    private Object open(Path path) throws Exception {
      Object version = Files.readAttributes(path, "unix:ino,size,ctime");
      Library kept = libraries.get(path);
      if (kept != null && kept.version.equals(version)) {
        return kept.proxy;
      }
      if (kept != null) {
        ((AutoCloseable) kept.provider).close();
      }
      Object provider =
          isJdk(path)
              ? Class.forName(API + "JdkClassFileProvider")
                  .getMethod("fromJdkHome", Path.class)
                  .invoke(null, path)
              : Class.forName(API + "ArchiveClassFileProvider")
                  .getConstructor(Path.class)
                  .newInstance(path);
      libraries.put(path, new Library(version, provider));
      return libraries.get(path).proxy;
    }
  }

  /** An open library, and a view of it that the tool cannot close at the end of a call. */
  private static final class Library {
    final Object version;
    final Object provider;
    final Object proxy;

    Library(Object version, Object provider) throws ClassNotFoundException {
      this.version = version;
      this.provider = provider;
      Class<?> type = Tool.providerType();
      InvocationHandler handler =
          (self, method, arguments) ->
              method.getName().equals("finished") ? null : method.invoke(provider, arguments);
      proxy = Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
    }
  }
}
