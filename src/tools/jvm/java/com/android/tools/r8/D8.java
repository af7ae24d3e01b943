package com.android.tools.r8;

import dexlab.client.Answer;
import dexlab.client.Field;
import dexlab.client.NativeCompiler;
import dexlab.client.Unsupported;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** dexlab-d8, for builds that start Google's D8 by the name of its class. */
public final class D8 {
  private D8() {}

  public static void main(String[] arguments) throws InterruptedException {
    List<Field> request = new ArrayList<>();
    for (String argument : arguments) {
      if (argument.endsWith("/dev/stdin") || argument.endsWith("/dev/stdout")) {
        fail(argument + ": dexlab.jar cannot pass on standard input or output; use dexlab-d8");
      }
      request.add(new Field(Field.Tag.ARGUMENT, argument));
    }
    try (NativeCompiler compiler = new NativeCompiler()) {
      print(compiler.ask(request));
    } catch (Unsupported reason) {
      fail(reason.getMessage());
    }
  }

  private static void print(Answer answer) {
    for (Field field : answer.fields) {
      switch (field.tag) {
        case PRINTED: System.out.print(field.name); break;
        case INFO:
        case WARNING:
        case ERROR:
          System.err.println(line(field.tag.name().toLowerCase(Locale.ROOT), field.name));
          break;
        default: break;
      }
    }
    if (answer.failure() != null) {
      fail(answer.failure());
    }
  }

  static void fail(String message) {
    // MSBuild shows an error's text only from a line that looks like one of Java's exceptions.
    System.err.println("java.lang.RuntimeException: " + line("error", message));
    System.exit(1);
  }

  /** Names from the input may hold anything, and a diagnostic is one line. */
  private static String line(String level, String message) {
    return "dexlab-d8: " + level + ": " + message.replaceAll("\\p{Cntrl}", "?");
  }
}
