// Serializable lambdas and method references of every kind survive a round trip. No class here
// declares a serialVersionUID.
package serial_lambdas;

import java.io.*;
import java.util.*;
import java.util.function.*;

@SuppressWarnings("serial")
class Main implements Serializable {
  interface Step<T, R> extends Function<T, R>, Serializable {}

  interface Source<T> extends Supplier<T>, Serializable {}

  interface Marker {}

  interface General<T> { T pick(T value); }

  interface Narrow { String pick(String value); }

  interface Bridged extends General<String>, Narrow, Serializable {}

  interface Greeter extends Serializable {
    String name();

    default Source<String> greeting() { return () -> "hello " + name(); }

    static Source<String> nobody() { return () -> "nobody"; }
  }

  static class Parent implements Serializable {
    protected String describe() { return "parent"; }
  }

  static class Child extends Parent {
    @Override
    protected String describe() { return "child"; }

    Source<String> inherited() { return super::describe; }
  }

  static class Node implements Serializable {
    Source<Node> self = () -> this;
  }

  private int count = 7;
  private transient int forgotten = 8;

  private Main() {}

  private String secret(int extra) { return "secret " + (count + extra); }

  private static long twice(long value) { return 2 * value; }

  static byte[] write(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  @SuppressWarnings("unchecked")
  static <T> T copy(T value) throws IOException, ClassNotFoundException {
    T read = (T) new ObjectInputStream(new ByteArrayInputStream(write(value))).readObject();
    if (read == value) throw new AssertionError("not a copy");
    return read;
  }

  static void refused(Object value) throws IOException {
    try {
      write(value);
      System.out.println("written");
    } catch (NotSerializableException e) {
      System.out.println("refused");
    }
  }

  void captures(boolean z, byte b, char c, short s, int i, long j, float f, double d) throws Exception {
    int[] array = {1, 2};
    String none = null;
    Source<String> all = () -> "" + z + b + c + s + i + j + f + d + array[1] + none + count + forgotten;
    Source<String> copied = copy(all);
    array[1] = count = 0;
    System.out.println(all.get() + " " + copied.get());
  }

  static void references() throws Exception {
    System.out.println(Main.<Step<Integer, String>>copy(new Main()::secret).apply(1));
    System.out.println(Main.<Step<Integer, Long>>copy(Main::twice).apply(21));
    System.out.println(Main.<Step<String, Integer>>copy(String::length).apply("four"));
    System.out.println(Main.<Source<String>>copy("bound"::toUpperCase).get());
    System.out.println(Main.<Source<Main>>copy(Main::new).get().count);
    System.out.println(Main.<Step<Integer, long[]>>copy(long[]::new).apply(3).length);
    System.out.println(Main.<Step<String, List<String>>>copy(Arrays::asList).apply("varargs"));
    System.out.println(Main.<Step<String, Boolean>>copy(String::isBlank).apply(" "));
    System.out.println(copy(new Child().inherited()).get());
  }

  static void interfaces() throws Exception {
    Greeter greeter = () -> "world";
    System.out.println(copy(greeter.greeting()).get() + " " + copy(Greeter.nobody()).get());
    Bridged bridged = Main.<Bridged>copy(text -> text + "!");
    General<String> general = bridged;
    Narrow narrow = bridged;
    System.out.println(general.pick("general") + narrow.pick("narrow"));
    Object marked = copy((IntSupplier & Marker & Serializable) () -> 5);
    System.out.println((marked instanceof Marker) + " " + ((IntSupplier) marked).getAsInt());
  }

  static void graphs() throws Exception {
    // Lambdas that differ only in their bodies must not be taken for each other.
    List<Step<Integer, Integer>> steps = new ArrayList<>();
    steps.add(n -> n + 1);
    steps.add(n -> n * 3);
    steps.add(steps.get(0));
    List<Step<Integer, Integer>> copied = copy(steps);
    for (Step<Integer, Integer> step : copied) System.out.println(step.apply(10));
    System.out.println(copied.get(0) == copied.get(2));

    Step<Integer, Step<Integer, Integer>> curried = a -> b -> a - b;
    System.out.println(copy(copy(curried).apply(9)).apply(4));
    Node node = copy(new Node());
    System.out.println(node.self.get() == node);
    TreeSet<String> sorted = new TreeSet<>(Comparator.comparing((Step<String, Integer>) String::length));
    sorted.addAll(Arrays.asList("three", "a"));
    sorted = copy(sorted);
    sorted.add("to");
    System.out.println(sorted);
  }

  public static void main(String[] args) throws Exception {
    new Main().captures(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, 0.5f, -0.0);
    references();
    interfaces();
    graphs();
    Object plain = new Object();
    refused((Source<Object>) () -> plain);
    refused((Supplier<String>) () -> "not marked");
  }
}
