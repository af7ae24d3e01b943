// A default method calls one of the library's, which only devices from API 24 have.
// d8 fails: below API 24, the call throws NoSuchMethodError.
package library_supers;

import java.util.*;
import java.util.function.*;

class Main {
  interface Logged extends IntPredicate {
    @Override default IntPredicate negate() {
      System.out.println("negating");
      return IntPredicate.super.negate();
    }

    default Supplier<IntPredicate> later() { return () -> IntPredicate.super.negate(); }
  }

  interface Between extends Iterator<Integer> {}

  interface Counting extends Between {
    @Override default void forEachRemaining(Consumer<? super Integer> action) {
      Between.super.forEachRemaining(value -> action.accept(-value));
    }
  }

  /** These do nothing but make the call, the second with a cast. */
  interface Table extends Map<String, Integer> {
    @Override default void forEach(BiConsumer<? super String, ? super Integer> action) { Map.super.forEach(action); }

    @Override default Integer getOrDefault(Object key, Integer otherwise) { return Map.super.getOrDefault(key, otherwise); }
  }

  interface Doubling extends Table {
    @Override default Integer getOrDefault(Object key, Integer otherwise) { return 2 * Table.super.getOrDefault(key, otherwise); }
  }

  static class Plain extends AbstractMap<String, Integer> implements Table {
    @Override public Set<Entry<String, Integer>> entrySet() { return Collections.singletonMap("a", 1).entrySet(); }

    int viaSuper() { return Table.super.getOrDefault("b", 5); }
  }

  static class Doubled extends Plain implements Doubling {}

  abstract static class Base implements Counting {}

  static class Counter extends Base implements Logged {
    int next;

    @Override public boolean hasNext() { return next < 3; }

    @Override public Integer next() { return next++; }

    @Override public boolean test(int value) { return value == next; }
  }

  public static void main(String[] args) {
    Logged even = value -> value % 2 == 0;
    System.out.println(even.negate().test(2) + " " + even.later().get().test(3));
    for (Plain table : new Plain[] {new Plain(), new Doubled()}) {
      Map<String, Integer> map = table;
      map.forEach((key, value) -> System.out.println(key + value));
      System.out.println(map.getOrDefault("a", 3) + " " + table.getOrDefault("b", 3) + table.viaSuper());
    }
    Counter counter = new Counter();
    counter.forEachRemaining(System.out::println);
    System.out.println(counter.negate().test(3));
  }
}
