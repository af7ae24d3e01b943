package beyond;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * What D8 gets wrong. It gives a subclass of ConcurrentHashMap the methods of ConcurrentMap, which
 * are not atomic. It does not convert the result of String.chars(), and from API 24 it leaves
 * Stream.ofNullable without its backport.
 */
public final class Main {
  private Main() {}

  @SuppressWarnings("serial")
  static class Watched extends ConcurrentHashMap<String, Integer> {
    @Override
    public void forEach(BiConsumer<? super String, ? super Integer> action) {}

    @Override
    public Integer putIfAbsent(String key, Integer value) {
      System.out.println("the function ran outside the lock");
      return super.putIfAbsent(key, value);
    }
  }

  public static void main(String[] arguments) {
    Map<String, Integer> map = new Watched();
    System.out.println(map.computeIfAbsent("four", String::length));
    System.out.println("abc".chars().sum());
    System.out.println(Stream.ofNullable(null).count());
  }
}
