package jdk;

import static jdk.Main.print;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;

final class Concurrent {
  private Concurrent() {}

  @SuppressWarnings("serial")
  static class Announcing extends ConcurrentHashMap<String, Integer> {
    @Override
    public void forEach(BiConsumer<? super String, ? super Integer> action) {
      print("forEach");
      super.forEach(action);
    }
  }

  static void run() throws InterruptedException {
    ConcurrentMap<Integer, Integer> counts = new ConcurrentHashMap<>();
    Thread[] threads = new Thread[3];
    for (int i = 0; i < threads.length; i++) {
      threads[i] =
          new Thread(
              () -> {
                for (int n = 0; n < 300; n++) {
                  counts.merge(n % 3, 1, Integer::sum);
                }
              });
      threads[i].start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    print(new TreeMap<>(counts), counts.keySet().stream().mapToInt(i -> i).sum());

    Set<String> keys = ConcurrentHashMap.newKeySet();
    print(keys.add("a"), keys.removeIf("a"::equals), keys);
    Map<String, Integer> announcing = new Announcing();
    announcing.computeIfAbsent("one", String::length);
    announcing.forEach((key, value) -> print(key, value));

    print(new AtomicInteger(4).updateAndGet(value -> value * value));
    print(new AtomicReference<>("a").accumulateAndGet("b", String::concat));
    print(ThreadLocal.withInitial(() -> "initial").get());
  }
}
