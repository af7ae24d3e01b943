// Backports whose arguments are objects with a state, and backports as method references.
// no dex if api<26: ThreadLocal;\.withInitial
// d8 fails: its ThreadLocal.withInitial accepts null
package backported_objects;

import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;

class Main {
  volatile String field = "a";

  static void refuses(Runnable change) {
    try {
      change.run();
      System.out.println("changed");
    } catch (UnsupportedOperationException e) {
      System.out.println("immutable");
    }
  }

  interface WithBody {
    default int inInterface(int value) { return Math.floorMod(value, 5) + Long.hashCode(1L << 32); }
  }

  public static void main(String[] args) throws Exception {
    String[] array = {"a", "b"};
    List<String> list = List.of(array);
    List<String> source = new ArrayList<>(list);
    List<String> copy = List.copyOf(source);
    array[0] = "changed";
    source.clear();
    System.out.println(list + " " + copy + List.<String[]>of(array).size());
    refuses(() -> list.set(0, "x"));
    refuses(() -> Set.of(1).add(2));
    refuses(() -> Map.of(1, 2).put(3, 4));
    refuses(() -> Map.of(1, 2).entrySet().iterator().next().setValue(3));
    refuses(() -> Map.entry(1, 2).setValue(3));

    IntBinaryOperator unsigned = Integer::divideUnsigned;
    BinaryOperator<Long> boxed = Math::multiplyExact;
    UnaryOperator<String> unbound = String::strip;
    IntFunction<String> bound = "ab"::repeat;
    Function<String, List<String>> ofInterface = List::of;
    System.out.println(unsigned.applyAsInt(-1, 2) + " " + boxed.apply(3L, 4L) + unbound.apply(" s ")
        + bound.apply(2) + ofInterface.apply("e") + new WithBody() {}.inInterface(-1));

    AtomicReference<String> reference = new AtomicReference<>("a") {};
    AtomicReferenceArray<String> slots = new AtomicReferenceArray<>(new String[] {"a"});
    var updater = AtomicReferenceFieldUpdater.newUpdater(Main.class, String.class, "field");
    Main main = new Main();
    for (int i = 0; i < 2; i++) {
      System.out.println(reference.compareAndSet("a", "b") + " " + slots.compareAndSet(0, "a", "b")
          + " " + updater.compareAndSet(main, "a", "b") + reference + slots + main.field);
    }
    System.out.println(Main.class.getDeclaredMethod("refuses", Runnable.class).getParameterCount()
        + " " + Main.class.getDeclaredConstructor().getParameterCount());

    Function<Supplier<Object>, ThreadLocal<Object>> withInitial = ThreadLocal::withInitial;
    ThreadLocal<Integer> counter = ThreadLocal.withInitial(new AtomicInteger()::incrementAndGet);
    System.out.println(counter.get() + " " + counter.get() + withInitial.apply(() -> "s").get());
    counter.remove();
    System.out.println(counter.get());
    try {
      ThreadLocal.withInitial(null);
    } catch (NullPointerException e) {
      System.out.println("no supplier");
    }
  }
}
