package com.android.builder.dexing;

import com.android.tools.r8.D8;
import com.android.tools.r8.D8Command;
import com.android.tools.r8.OutputMode;
import com.android.tools.r8.origin.PathOrigin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

public final class D8DexArchiveMerger {
  private D8DexArchiveMerger() {}

  public static void run(List<Path> dexFiles, List<Path> globals, Path output, boolean asksForMore)
      throws IOException {
    D8Command.Builder builder =
        D8Command.builder(warning -> System.err.println(warning.getDiagnosticMessage()));
    for (Path file : dexFiles) {
      builder.addDexProgramData(Files.readAllBytes(file), new PathOrigin(file));
    }
    builder.addGlobalSyntheticsFiles(globals)
        .setMinApiLevel(21)
        .setIncludeClassesChecksum(true)
        .setOutput(output, OutputMode.DexIndexed);
    if (asksForMore) {
      builder.setSomethingNew(true);
    }
    D8.run(builder.build(), null);
  }
}
