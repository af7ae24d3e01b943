import java.io.BufferedReader;
import java.io.Closeable;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * Calls the dexing classes of the Android Gradle plug-in (AGP) as its tasks do. It uses reflection,
 * since their signatures change from version to version.
 *
 * <p>Each line of input is a job: KEY=VALUE pairs, separated by tabs. An empty line runs the jobs
 * so far, as many at once as there are processors. The answer is a line for each message, edge of
 * the desugaring graph and failure, and then "done" and the nanoseconds that the jobs took.
 *
 * <p>Given R8's jar as its argument, it loads R8 and the dexing classes child-first, as the newest
 * AGP does. Otherwise R8 is on the class path.
 */
public final class AgpDriver {
  private static final String DEXING = "com.android.builder.dexing.";

  private final ClassLoader loader;
  private final ForkJoinPool mergePool = new ForkJoinPool();
  private final Queue<String> said = new ConcurrentLinkedQueue<>();
  /** They stay open from job to job. */
  private final Map<List<Path>, Object> providers = new HashMap<>();

  private AgpDriver(ClassLoader loader) {
    this.loader = loader;
  }

  public static void main(String[] arguments) throws Exception {
    // As in Gradle; at the JVM's default level, each merge would log all its inputs.
    Logger.getLogger("").setLevel(Level.WARNING);
    AgpDriver driver = new AgpDriver(
        arguments.length == 0 ? ClassLoader.getSystemClassLoader() : isolate(arguments[0]));
    ExecutorService workers =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    List<Callable<Object>> jobs = new ArrayList<>();
    for (String line; (line = in.readLine()) != null;) {
      if (!line.isEmpty()) {
        Job job = new Job(line);
        jobs.add(Executors.callable(() -> driver.run(job)));
        continue;
      }
      long start = System.nanoTime();
      workers.invokeAll(jobs);
      driver.say("done", System.nanoTime() - start);
      jobs.clear();
      System.out.println(String.join("\n", driver.said));
      driver.said.clear();
    }
    workers.shutdown();
  }

  private static ClassLoader isolate(String r8) throws Exception {
    URL dexing =
        Class.forName(DEXING + "DexArchive").getProtectionDomain().getCodeSource().getLocation();
    return new URLClassLoader(new URL[] {new File(r8).toURI().toURL(), dexing}) {
      @Override
      protected synchronized Class<?> loadClass(String name, boolean resolve)
          throws ClassNotFoundException {
        if (!name.startsWith(DEXING) && !name.startsWith("com.android.tools.r8.")) {
          return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
      }
    };
  }

  private static final class Job {
    private final Map<String, String> values = new HashMap<>();

    Job(String line) {
      for (String pair : line.split("\t")) {
        values.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
      }
    }

    boolean is(String key) {
      return "True".equals(values.get(key));
    }

    int minApi() {
      return Integer.parseInt(values.get("min_api"));
    }

    Path path(String key) {
      return values.containsKey(key) ? Path.of(values.get(key)) : null;
    }

    List<Path> paths(String key) {
      String[] names = values.getOrDefault(key, "").split(File.pathSeparator);
      return Arrays.stream(names).filter(name -> !name.isEmpty()).map(Path::of).toList();
    }
  }

  private void run(Job job) {
    try {
      if (job.is("merge")) {
        merge(job);
      } else {
        dex(job);
      }
    } catch (Exception | LinkageError failure) {
      Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
      for (; cause != null; cause = cause.getCause()) {
        say("failure", cause);
      }
    }
  }

  private void dex(Job job) throws Exception {
    Deque<Object> switches = new ArrayDeque<>(List.of(job.is("debug"), job.is("per_class"),
        job.is("desugar"), job.is("api_levels"), job.is("drops_globals")));
    Deque<Object> classPaths =
        new ArrayDeque<>(List.of(open(job.paths("library")), open(job.paths("class_path"))));
    Path configuration = job.path("core_library");
    Constructor<?> constructor = Arrays.stream(type("DexParameters").getConstructors())
                                     .filter(candidate -> !candidate.isSynthetic())
                                     .findFirst()
                                     .orElseThrow();
    List<Object> parameters = new ArrayList<>();
    for (Class<?> type : constructor.getParameterTypes()) {
      parameters.add(
          switch (type.getSimpleName()) {
            case "int" -> job.minApi();
            case "boolean" -> switches.remove();
            case "ClassFileProviderFactory" -> classPaths.remove();
            case "String" -> configuration == null ? null : Files.readString(configuration);
            case "MessageReceiver" -> receiver(type);
            default -> null;
          });
    }
    Object builder =
        method("DexArchiveBuilder", "createD8DexBuilder")
            .invoke(null, constructor.newInstance(parameters.toArray()));
    Consumer<Object[]> addEdge = edge -> say("edge", edge[0], edge[1]);
    Object graph = job.is("per_class") ? listener(type("DependencyGraphUpdater"), addEdge) : null;
    List<Path> only = job.paths("only");
    BiPredicate<Path, String> filter =
        (root, name) -> only.isEmpty() || only.contains(root.resolve(name));
    try (Closeable input =
            (Closeable) method("ClassFileInputs", "fromPath").invoke(null, job.path("input"));
        Stream<?> entries = (Stream<?>) method("ClassFileInput", "entries").invoke(input, filter)) {
      method("DexArchiveBuilder", "convert")
          .invoke(builder, entries, job.path("output"), job.path("globals"), graph);
    }
  }

  private void merge(Job job) throws Exception {
    Method create = method("DexArchiveMerger", "createD8DexMerger");
    Path rules = job.path("main_dex_rules");
    String kind =
        rules != null ? "LEGACY_MULTIDEX" : job.minApi() < 21 ? "MONO_DEX" : "NATIVE_MULTIDEX";
    List<Object> settings = new ArrayList<>();
    for (Class<?> type : create.getParameterTypes()) {
      settings.add(
          switch (type.getSimpleName()) {
            case "MessageReceiver" -> receiver(type);
            case "DexingType" -> type.getField(kind).get(null);
            case "int" -> job.minApi();
            case "boolean" -> job.is("debug");
            default -> mergePool;
          });
    }
    List<Object> entries = new ArrayList<>();
    Method readEntries = method("DexArchive", "getSortedDexArchiveEntries");
    for (Path path : job.paths("inputs")) {
      try (Closeable archive = (Closeable) method("DexArchives", "fromInput").invoke(null, path)) {
        entries.addAll((List<?>) readEntries.invoke(archive));
      }
    }
    Method merge = method("DexArchiveMerger", "mergeDexArchives");
    Object[] arguments = new Object[merge.getParameterCount()];
    arguments[0] = entries;
    arguments[1] = job.paths("globals");
    arguments[2] = job.path("output");
    arguments[3] = rules == null ? null : List.of(rules);
    arguments[6] = rules == null ? null : job.paths("library");
    // Later versions put the profile before the last parameter, and then the metadata after it.
    if (arguments.length > 8) {
      arguments[7] = job.path("startup_profile");
    }
    if (arguments.length > 9) {
      arguments[9] = job.path("metadata");
    }
    merge.invoke(create.invoke(null, settings.toArray()), arguments);
  }

  private synchronized Object open(List<Path> paths) throws ReflectiveOperationException {
    if (!providers.containsKey(paths)) {
      Class<?> factory = type("r8.ClassFileProviderFactory");
      providers.put(paths, factory.getConstructor(Collection.class).newInstance(paths));
    }
    return providers.get(paths);
  }

  private Object receiver(Class<?> type) {
    return listener(type, message -> say("message", message[0]));
  }

  private Object listener(Class<?> type, Consumer<Object[]> action) {
    return Proxy.newProxyInstance(loader, new Class<?>[] {type}, (self, method, arguments) -> {
      action.accept(arguments);
      return null;
    });
  }

  private void say(Object... parts) {
    Stream<String> texts = Arrays.stream(parts).map(part -> part.toString().replaceAll("\\s", " "));
    said.add(String.join("\t", texts.toList()));
  }

  private Class<?> type(String name) throws ClassNotFoundException {
    return loader.loadClass(DEXING + name);
  }

  private Method method(String type, String name) throws ClassNotFoundException {
    return Arrays.stream(type(type).getMethods())
        .filter(method -> method.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
