package jdk;

import static jdk.Main.print;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Classes that override the default methods of the collections. */
@SuppressWarnings("serial")
final class Overrides {
  private Overrides() {}

  static class Numbers extends AbstractList<Integer> {
    @Override
    public Integer get(int index) {
      return index * 10;
    }

    @Override
    public int size() {
      return 3;
    }
  }

  static class Reversed extends Numbers {
    @Override
    public Stream<Integer> stream() {
      return super.stream().sorted(Comparator.reverseOrder());
    }

    @Override
    public <T> T[] toArray(IntFunction<T[]> generator) {
      print("toArray");
      return super.toArray(generator);
    }
  }

  static class Guarded extends ArrayList<Integer> {
    Guarded() {
      super(List.of(1, 2, 3));
    }

    @Override
    public boolean removeIf(Predicate<? super Integer> filter) {
      print("removeIf");
      return super.removeIf(value -> value != 1 && filter.test(value));
    }
  }

  static class Ordered extends LinkedHashSet<Integer> {
    Ordered() {
      super(List.of(9, 8, 7));
    }

    @Override
    public void forEach(Consumer<? super Integer> action) {
      print("forEach");
      super.forEach(action);
    }
  }

  interface Announcing extends Collection<Integer> {
    @Override
    default Stream<Integer> stream() {
      print("stream");
      return Collection.super.stream();
    }
  }

  static class Announced extends Numbers implements Announcing {}

  static class Defaults extends HashMap<String, Integer> {
    @Override
    public Integer getOrDefault(Object key, Integer fallback) {
      return super.getOrDefault(key, fallback + 1);
    }
  }

  static class Range implements Iterable<Integer> {
    @Override
    public Iterator<Integer> iterator() {
      return new Iterator<>() {
        int next;

        @Override
        public boolean hasNext() {
          return next < 2;
        }

        @Override
        public Integer next() {
          return next++;
        }

        @Override
        public void forEachRemaining(Consumer<? super Integer> action) {
          print("forEachRemaining");
          Iterator.super.forEachRemaining(action);
        }
      };
    }
  }

  static class Backwards implements Comparator<Integer> {
    @Override
    public int compare(Integer a, Integer b) {
      return b - a;
    }

    @Override
    public Comparator<Integer> reversed() {
      print("reversed");
      return Comparator.naturalOrder();
    }
  }

  static class Blank implements CharSequence {
    @Override
    public int length() {
      return 1;
    }

    @Override
    public char charAt(int index) {
      return ' ';
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return this;
    }

    @Override
    public boolean isEmpty() {
      return true;
    }
  }

  static void run() {
    List<Collection<Integer>> collections =
        List.of(new Numbers(), new Reversed(), new Guarded(), new Ordered(), new Announced());
    for (Collection<Integer> collection : collections) {
      print(collection.stream().toList(), collection.toArray(Integer[]::new).length);
      collection.forEach(Main::print);
      print(collection.spliterator().hasCharacteristics(Spliterator.ORDERED));
    }
    List<Integer> guarded = new Guarded();
    print(guarded.removeIf(value -> value < 3), guarded);
    guarded.sort(new Backwards().thenComparingInt(value -> 0));
    print(guarded, ((Comparator<Integer>) new Backwards()).reversed().compare(1, 2));

    for (Map<String, Integer> map : List.of(new Defaults(), new TreeMap<String, Integer>())) {
      map.merge("a", 1, Integer::sum);
      map.merge("a", 2, Integer::sum);
      map.putIfAbsent("b", map.getOrDefault("c", 5));
      map.entrySet().stream().sorted(Map.Entry.comparingByValue()).forEach(Main::print);
    }
    new Range().iterator().forEachRemaining(Main::print);
    new Range().forEach(Main::print);
    CharSequence blank = new Blank();
    print(blank.isEmpty());
  }
}
