package dexlab.backports;

import java.io.ByteArrayOutputStream;
import java.io.IOError;
import java.io.IOException;

/** Java 25's console input and output. */
public final class IoBackports {
  private static final String IO = "java.lang.IO";

  @Backport(ownerName = IO, api = 38)
  public static void print(Object value) {
    System.out.print(value);
    System.out.flush();
  }

  @Backport(ownerName = IO, api = 38)
  public static void println() {
    System.out.println();
  }

  @Backport(ownerName = IO, api = 38)
  public static void println(Object value) {
    System.out.println(value);
  }

  @Backport(ownerName = IO, api = 38)
  public static String readln(String prompt) {
    print(prompt);
    return readln();
  }

  /** Reads byte by byte, as a backport has nowhere to keep a buffer. */
  @Backport(ownerName = IO, api = 38)
  public static String readln() {
    try {
      int next = System.in.read();
      if (next < 0) {
        return null;
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      for (; next >= 0 && next != '\n'; next = System.in.read()) {
        bytes.write(next);
      }
      String line = bytes.toString();
      return line.endsWith("\r") ? line.substring(0, line.length() - 1) : line;
    } catch (IOException e) {
      throw new IOError(e);
    }
  }
}
