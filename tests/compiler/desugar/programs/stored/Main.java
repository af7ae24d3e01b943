// The files in ../../stored hold this program, as earlier releases compiled it.
package stored;

import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;

class Main {
  private static final List<String> WORDS = List.of("a", "bc");
  private int count = 3;

  interface Named {
    String PREFIX = String.valueOf("named ");

    static String prefix() {
      return PREFIX;
    }

    default String name() {
      return prefix() + this;
    }
  }

  record Point(int x) implements Named {}

  static class Mate {
    private int twice(Main main) {
      ToIntFunction<String> length = String::length;
      return Math.floorMod(-main.count, 5) * length.applyAsInt(WORDS.get(1));
    }
  }

  IntSupplier supplier() {
    return () -> count + new Mate().twice(this);
  }

  public static void main(String[] args) {
    ToIntFunction<String> length = String::length;
    System.out.println(new Point(Math.floorMod(-1, 4)).name() + length.applyAsInt(Named.prefix()));
    System.out.println(new Main().supplier().getAsInt() + " " + WORDS);
  }
}
