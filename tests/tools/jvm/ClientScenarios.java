import dexlab.client.Answer;
import dexlab.client.Field;
import dexlab.client.NativeCompiler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Uses the client as a daemon does, and prints what child_test.py then checks. */
public final class ClientScenarios {
  private ClientScenarios() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "concurrent" -> askAtOnce(Path.of(arguments[1]));
      case "replaced" -> replaceChild();
      case "interrupted" -> interrupt(arguments[1]);
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  /** Every third request is bad. */
  private static void askAtOnce(Path jar) throws Exception {
    byte[] content = Files.readAllBytes(jar);
    NativeCompiler compiler = new NativeCompiler();
    List<Callable<Answer>> jobs = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      List<Field> request = request("--min-api", "21", "--output", "out" + i);
      request.add(new Field(Field.Tag.INPUT, "jär" + i, i % 3 == 2 ? new byte[9] : content));
      jobs.add(() -> compiler.ask(request));
    }
    ExecutorService threads = Executors.newFixedThreadPool(8);
    for (Future<Answer> answer : threads.invokeAll(jobs)) {
      String failure = answer.get().failure();
      System.out.println(failure == null ? "ok" : failure.replace("ä", "ae").split("[:,]")[0]);
    }
    threads.shutdown();
    System.out.println(ProcessHandle.current().children().count() + " child");
  }

  private static void replaceChild() throws Exception {
    NativeCompiler compiler = new NativeCompiler();
    compiler.ask(request("--version"));
    ProcessHandle child = ProcessHandle.current().children().findFirst().orElseThrow();
    child.destroyForcibly();
    System.out.println("killed: " + compiler.ask(request("--version")).failure());
    compiler.close();

    compiler = new NativeCompiler(Duration.ofMillis(50));
    compiler.ask(request("--version"));
    ProcessHandle.current().children().forEach(idle -> idle.onExit().join());
    System.out.println("idle: " + compiler.ask(request("--version")).failure());
  }

  private static void interrupt(String jar) throws Exception {
    NativeCompiler compiler = new NativeCompiler();
    compiler.ask(request("--version"));
    Thread.currentThread().interrupt();
    try {
      compiler.ask(request("--thread-count", "1", "--file-per-class", "--output", "out", jar));
    } catch (InterruptedException expected) {
      try (Stream<Path> files = Files.list(Path.of("."))) {
        System.out.println("interrupted: " + files.toList());
      }
    }
    System.out.println("then: " + compiler.ask(request("--version")).failure());
  }

  private static List<Field> request(String... arguments) {
    List<Field> fields = new ArrayList<>();
    for (String argument : arguments) {
      fields.add(new Field(Field.Tag.ARGUMENT, argument));
    }
    return fields;
  }
}
