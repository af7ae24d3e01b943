package com.android.tools.r8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.ExecutorService;

/** In place of compiling, it leaves a file that says who ran. */
public final class D8 {
  static final Object NAME = "Google's D8";

  private D8() {}

  public static void run(D8Command command, ExecutorService threads) throws IOException {
    Files.writeString(command.output().resolve("google.txt"), NAME.toString());
  }
}
