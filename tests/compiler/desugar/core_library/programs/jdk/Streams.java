package jdk;

import static jdk.Main.print;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

final class Streams {
  private Streams() {}

  static class Countdown extends Spliterators.AbstractSpliterator<Integer> {
    int left = 3;

    Countdown() {
      super(3, Spliterator.ORDERED | Spliterator.SIZED);
    }

    @Override
    public boolean tryAdvance(Consumer<? super Integer> action) {
      if (left == 0) {
        return false;
      }
      action.accept(left--);
      return true;
    }
  }

  static class Twice implements Function<Integer, Integer> {
    @Override
    public Integer apply(Integer value) {
      return 2 * value;
    }

    @Override
    public <V> Function<Integer, V> andThen(Function<? super Integer, ? extends V> after) {
      print("andThen");
      return Function.super.andThen(after);
    }
  }

  static void run() {
    List<String> words = new ArrayList<>(List.of("pear", "fig", "apple", "kiwi", "plum"));
    print(words.stream().filter(w -> w.length() > 3).map(String::toUpperCase).sorted().toList());
    Map<Integer, String> byLength =
        words.stream()
            .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining("+")));
    print(byLength, IntStream.rangeClosed(1, 5).mapToLong(i -> i * i).summaryStatistics().getSum());
    print(Arrays.stream(new int[] {3, 1, 2}).sorted().boxed().collect(Collectors.toList()));
    print(Stream.of(1, 2).flatMap(i -> Stream.of(i, -i)).reduce(1, (a, b) -> a * b));
    print(new LinkedHashSet<>(words).spliterator().hasCharacteristics(Spliterator.ORDERED));
    print(StreamSupport.stream(new Countdown(), false).toList(), new Countdown().estimateSize());
    print(Arrays.toString(words.toArray(String[]::new)));

    words.sort(Comparator.comparing(String::length).thenComparing(Comparator.reverseOrder()));
    words.removeIf(Predicate.not(word -> word.contains("p")));
    words.replaceAll(word -> word + "!");
    StringJoiner joiner = new StringJoiner("|");
    words.forEach(joiner::add);
    print(joiner, Objects.requireNonNullElse(null, "else"));
    print(new Twice().andThen(Function.identity()).compose((String s) -> s.length()).apply("abc"));

    Optional<String> first = words.stream().findFirst();
    print(first.map(String::length).orElse(-1), first.isEmpty(), first.stream().count());
    print(Optional.empty().or(() -> Optional.of("other")).orElseThrow(), OptionalInt.of(4));

    // The platform returns its own streams from these.
    print(Pattern.compile(",").splitAsStream("a,b").collect(Collectors.joining()));
    CharSequence text = new StringBuilder("abc");
    print(text.chars().sum(), text.isEmpty(), "".isEmpty());
  }
}
