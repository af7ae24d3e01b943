// An executor is AutoCloseable to casts and tests, also on devices where it is not.
// release: 21
// d8 fails: the casts throw.
package closeable_casts;

import java.io.StringReader;
import java.util.concurrent.*;
import java.util.function.Function;

class Main {
  static AutoCloseable kept;

  static AutoCloseable cast(Object value) { return (AutoCloseable) value; }

  static AutoCloseable widen(ExecutorService pool) { return pool; }

  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    Function<AutoCloseable, Boolean> generic = value -> value == pool;
    for (Object value : new Object[] {pool, new StringReader(""), "text", null}) {
      System.out.println((value instanceof AutoCloseable) + " " + switch (value) {
        case AutoCloseable closeable -> generic.apply(closeable);
        case null, default -> "other";
      });
      try (AutoCloseable closeable = kept = cast(value)) {
        System.out.println(closeable == value);
      } catch (ClassCastException e) {
        System.out.println("refused");
      }
    }
    System.out.println(pool.isTerminated() + " " + (widen(pool) == pool));
  }
}
