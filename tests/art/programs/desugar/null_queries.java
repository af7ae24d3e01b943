// The collections of List.of and its kin refuse queries for null, and are otherwise ordinary.
// d8 fails: its collections answer them.
package null_queries;

import java.util.*;
import java.util.function.*;

class Main {
  static void ask(Supplier<?>... queries) {
    for (Supplier<?> query : queries) {
      try {
        System.out.print(query.get() + " ");
      } catch (NullPointerException | UnsupportedOperationException | IndexOutOfBoundsException e) {
        System.out.print((e instanceof IndexOutOfBoundsException ? "index" : e.getClass().getSimpleName()) + " ");
      }
    }
    System.out.println();
  }

  public static void main(String[] args) {
    List<Integer> withNull = Arrays.asList((Integer) null);
    for (List<Integer> list : Arrays.<List<Integer>>asList(List.of(), List.of(1), List.of(1, 2, 1),
        List.copyOf(Arrays.asList(2, 1)), List.of(3, 1, 2).subList(1, 3))) {
      ask(() -> list.contains(null), () -> list.indexOf(null), () -> list.lastIndexOf(null),
          () -> list.containsAll(withNull), () -> list.contains(1), () -> list.lastIndexOf(1),
          () -> list.equals(withNull), () -> withNull.equals(list), list::hashCode, () -> list,
          () -> list.get(2), () -> list.remove(null), () -> list instanceof RandomAccess,
          () -> list.toArray().getClass());
    }
    Set<Integer> nullSet = new HashSet<>(withNull);
    for (Set<Integer> set : Arrays.<Set<Integer>>asList(Set.of(), Set.of(1), Set.of(1, 2, 3),
        Set.copyOf(Arrays.asList(1, 1)))) {
      ask(() -> set.contains(null), () -> set.containsAll(withNull), () -> set.contains(1),
          () -> set.equals(nullSet), () -> nullSet.equals(set), set::hashCode, () -> set.add(4));
    }
    Map<Integer, Integer> nullMap = Collections.singletonMap(null, null);
    for (Map<Integer, Integer> map : Arrays.<Map<Integer, Integer>>asList(Map.of(), Map.of(1, 2),
        Map.of(1, 2, 3, 4), Map.ofEntries(Map.entry(3, 4)), Map.copyOf(Collections.singletonMap(1, 1)))) {
      ask(() -> map.get(null), () -> map.containsKey(null), () -> map.containsValue(null),
          () -> map.getOrDefault(null, 0), () -> map.keySet().contains(null),
          () -> map.values().contains(null), () -> map.get(1), () -> map.getOrDefault(3, 0),
          () -> map.containsKey(3), () -> map.containsValue(2), () -> map.equals(nullMap),
          () -> nullMap.equals(map), map::hashCode);
    }
  }
}
