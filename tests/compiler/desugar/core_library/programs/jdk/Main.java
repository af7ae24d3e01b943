package jdk;

/** Uses the classes that Google's runtime supplies, and prints the same as on the JVM. */
public final class Main {
  private Main() {}

  static void print(Object... values) {
    StringBuilder line = new StringBuilder();
    for (Object value : values) {
      line.append(value).append(' ');
    }
    System.out.println(line);
  }

  public static void main(String[] arguments) throws Exception {
    Times.run();
    Streams.run();
    Overrides.run();
    Concurrent.run();
  }
}
