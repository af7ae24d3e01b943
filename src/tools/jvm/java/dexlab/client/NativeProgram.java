package dexlab.client;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Starts the program that the jar carries for this platform. Each start unpacks it into a new
 * folder, with a random name, that only this user can enter. So nobody can plant a program there,
 * and parallel builds share nothing.
 */
public final class NativeProgram {
  private static final int ATTEMPTS = 3;

  private NativeProgram() {}

  /** As in "linux-x86_64" and "macos-arm64". */
  public static String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    String processor = System.getProperty("os.arch");
    return system.replace("mac", "macos") + "-"
        + processor.replace("amd64", "x86_64").replace("aarch64", "arm64");
  }

  static Process start() throws Unsupported, InterruptedException {
    try (InputStream packed =
             NativeProgram.class.getResourceAsStream("/dexlab/native/" + platform())) {
      if (packed == null) {
        throw new Unsupported("this dexlab.jar has no compiler for " + platform());
      }
      Path folder = Files.createTempDirectory("dexlab-");
      Path program =
          folder.resolve(platform().startsWith("windows") ? "dexlab-child.exe" : "dexlab-child");
      Process process = null;
      try {
        Files.copy(packed, program);
        program.toFile().setExecutable(true);
        process = launch(program);
        return process;
      } finally {
        // Only Windows keeps a running program from being deleted.
        if (!remove(program) && process != null) {
          process.onExit().thenRun(() -> remove(program));
        }
      }
    } catch (IOException failure) {
      throw new Unsupported("the compiler cannot start from " + System.getProperty("java.io.tmpdir")
          + " (set java.io.tmpdir to a folder where programs may run): " + failure);
    }
  }

  private static Process launch(Path program) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(program.toString()).redirectError(ProcessBuilder.Redirect.INHERIT);
    for (int attempt = 1;; attempt++) {
      try {
        return builder.start();
      } catch (IOException failure) {
        // A process that another thread was starting may still have the file open for writing.
        if (attempt == ATTEMPTS) {
          throw failure;
        }
        Thread.sleep(50L * attempt);
      }
    }
  }

  private static boolean remove(Path program) {
    program.toFile().delete();
    return program.getParent().toFile().delete();
  }
}
