// Lambdas and method references: captures, conversions, bridges and markers.
package lambdas;

import java.io.Serializable;
import java.util.*;
import java.util.function.*;

class Main extends Parent {
  interface Marker {}
  interface General<T> { T apply(T value); }
  interface Special { String apply(String value); }
  interface Both extends General<String>, Special {}
  interface Narrowed extends General<Integer> { @Override Integer apply(Integer value); }
  interface Wide { double apply(byte a, char b, int c, long d, float e, Integer f); }
  interface WithDefault { int get(); default int twice() { return get() * 2; } }

  static final Supplier<String> IN_INITIALISER = () -> "initialiser";
  private final String name;
  final Supplier<String> inField = () -> secret() + "!";

  private Main(String name) { this.name = name; }

  Main(int value) { this(((IntFunction<String>) i -> "n" + i + value).apply(1)); }

  private String secret() { return name; }

  private static long twice(long value) { return value * 2; }

  static double sum(int a, int b, long c, float d, double e, long f) { return a + b + c + d + e + f; }

  static int count(String... parts) { return parts.length; }

  static <T extends Number & Comparable<T>> int compare(T a, T b) {
    ToIntBiFunction<T, T> function = T::compareTo;
    return function.applyAsInt(a, b);
  }

  @Override String who() { return "main"; }

  void instanceReferences() {
    List<Supplier<String>> all =
        List.of(this::who, super::who, this::secret, () -> super.who() + name, this::inherited);
    for (Supplier<String> supplier : all) System.out.print(supplier.get() + " ");
    System.out.println(inField.get());
  }

  static void captures(boolean z, byte b, char c, long j, float f, double d, int[] array) {
    Function<Long, Supplier<String>> nested = x -> () -> "" + z + b + c + j + f + d + array[0] + x;
    array[0]++;
    System.out.println(nested.apply(9L).get());
  }

  static void attempt(Runnable action) {
    try {
      action.run();
      System.out.println("no exception");
    } catch (RuntimeException e) {
      System.out.println(e.getClass().getName());
    }
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  public static void main(String[] args) {
    new Main(5).instanceReferences();
    captures(true, (byte) -1, 'c', 1L << 40, 0.5f, 2.5, new int[1]);

    Function<Integer, Long> unboxesAndWidens = Main::twice;
    IntToDoubleFunction widensResult = Main::twice;
    IntFunction<Object> boxes = Objects::requireNonNull;
    ToLongFunction<String> unboxesResult = Integer::valueOf;
    Function<Character, Object> fromChar = Main::twice;
    Consumer<Long> dropsWide = Main::twice;
    Wide wide = Main::sum;
    dropsWide.accept(1L);
    System.out.println(unboxesAndWidens.apply(4) + " " + widensResult.applyAsDouble(3) + " "
        + boxes.apply(7).getClass() + unboxesResult.applyAsLong("12") + " " + fromChar.apply('a')
        + " " + wide.apply((byte) -1, 'a', 2, 3, 4.5f, 6));

    Function<String, Main> constructor = Main::new;
    IntFunction<long[][]> arrays = long[][]::new;
    UnaryOperator<int[]> cloner = int[]::clone;
    BiFunction<String, String, Integer> variadic = Main::count;
    ToIntFunction<List<?>> onInterface = List::size;
    Function<Marker, String> ofObject = Marker::toString;
    Function<Main, String> unboundPrivate = Main::secret;
    System.out.println(unboundPrivate.apply(constructor.apply("made")) + arrays.apply(2).length
        + cloner.apply(new int[3]).length + variadic.apply("a", "b") + onInterface.applyAsInt(List.of())
        + ofObject.apply(new Marker() { @Override public String toString() { return "marker"; } })
        + compare(1, 2) + IN_INITIALISER.get() + ((WithDefault) () -> 21).twice());

    Both both = text -> text + "+";
    Narrowed narrowed = value -> value + 1;
    System.out.println(((General<String>) both).apply("g") + ((Special) both).apply("s")
        + ((General<Integer>) narrowed).apply(1));
    Runnable plain = () -> {};
    Runnable marked = (Runnable & Marker & Serializable) () -> System.out.println("marked");
    marked.run();
    System.out.println((marked instanceof Marker) + " " + (marked instanceof Serializable) + " "
        + (plain instanceof Marker) + " " + (plain instanceof Serializable) + " "
        + plain.getClass().isSynthetic());

    String none = null;
    attempt(() -> { Supplier<Integer> unused = none::length; });
    attempt(() -> unboxesAndWidens.apply(null));
    attempt(() -> ((Function) unboxesAndWidens).apply("text"));
    attempt(() -> ((General) both).apply(1));
  }
}

class Parent {
  String who() { return "parent"; }

  protected String inherited() { return "inherited"; }
}
