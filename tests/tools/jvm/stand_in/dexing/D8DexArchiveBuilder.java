package com.android.builder.dexing;

import com.android.builder.dexing.r8.ClassFileProviderFactory;
import com.android.tools.r8.CompilationMode;
import com.android.tools.r8.D8;
import com.android.tools.r8.D8Command;
import com.android.tools.r8.OutputMode;
import com.android.tools.r8.origin.PathOrigin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

public final class D8DexArchiveBuilder {
  private D8DexArchiveBuilder() {}

  /**
   * Writes a DEX file for each class, the global classes, and the desugaring graph as graph.txt.
   */
  public static void run(List<Path> classFiles, List<Path> classPath, Path output,
      boolean asksForMore) throws IOException {
    D8Command.Builder builder =
        D8Command.builder(warning -> System.err.println(warning.getDiagnosticMessage()));
    for (Path file : classFiles) {
      builder.addClassProgramData(Files.readAllBytes(file), new PathOrigin(file));
    }
    Set<String> edges = new TreeSet<>();
    builder.setMode(CompilationMode.DEBUG)
        .setMinApiLevel(21)
        .setIntermediate(true)
        .setIncludeClassesChecksum(true)
        .setOutput(output, OutputMode.DexFilePerClassFile)
        .addClasspathResourceProvider(new ClassFileProviderFactory(classPath).getOrderedProvider())
        .setGlobalSyntheticsConsumer(
            (data, context,
                handler) -> write(output.resolve(context.binaryName() + ".globals"), data.bytes()))
        .setDesugarGraphConsumer((from, to) -> edges.add(nameOf(from) + " needs " + nameOf(to)));
    if (asksForMore) {
      builder.setSomethingNew(true);
    }
    D8.run(builder.build(), null);
    Files.write(output.resolve("graph.txt"), edges);
  }

  private static Path nameOf(Object origin) {
    return ((PathOrigin) origin).getPath().getFileName();
  }

  private static void write(Path file, byte[] content) {
    try {
      Files.write(file, content);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
