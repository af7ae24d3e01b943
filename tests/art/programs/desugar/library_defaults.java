// Default and static methods of the platform's interfaces, which devices have from API 24.
// min-api: 24
package library_defaults;

import java.util.*;
import java.util.stream.*;

class Main {
  interface Counting extends Iterator<Integer> {
    @Override default void remove() {
      try {
        Iterator.super.remove();
      } catch (UnsupportedOperationException e) {
        System.out.println("unsupported");
      }
    }
  }

  public static void main(String[] args) {
    Counting counting = new Counting() {
      int next;

      @Override public boolean hasNext() { return next < 3; }

      @Override public Integer next() { return next++; }
    };
    counting.remove();
    counting.forEachRemaining(System.out::println);
    System.out.println(Stream.of("ccc", "a", "bb")
        .sorted(Comparator.comparing(String::length).reversed())
        .collect(Collectors.joining(",")));
  }
}
