import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** Small classes that each use a few features, for the fuzzers to start from. */
class Sample {
  private static long total;
  private int count;

  private Sample(int count) {
    this.count = count;
  }

  class Inner {
    int next() {
      return new Sample(count++).count + (int) total;
    }
  }

  enum Colour { RED, GREEN }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Note {
    Colour colour() default Colour.RED;
    long[] numbers() default {1, 2};
    Class<?> type() default int[].class;
    Deprecated inner() default @Deprecated;
  }

  @Note(numbers = 7, colour = Colour.GREEN)
  abstract static class Declarations<T> implements Comparable<T> {
    static final String TEXT = "é\0";
    static final double REAL = 1.5;
    @Note volatile char letter;

    abstract <U> U convert(@Note T from, int how) throws Exception;

    native synchronized void call();
  }

  sealed interface Shape permits Point {
    default int area() {
      return twice(zero());
    }

    private int twice(int value) {
      return 2 * value;
    }

    static int zero() {
      return 0;
    }
  }

  record Point(int x, double y, String name) implements Shape {}

  static class Arithmetic {
    static double mix(int i, long l, float f, double d) {
      for (int k = 0; k < i; k += 3) {
        l = (l << k) ^ (l / 7) % i;
        f = f > d ? -f : (short) l * f;
      }
      return l < 0 ? d - f : (byte) i >>> 2;
    }
  }

  static class Arrays {
    static Object fill(boolean[] flags, long[] longs, int n) {
      int[] table = {1, 2, 3, 400};
      flags[n] = !flags[0];
      longs[n] += table[n]++;
      String[][] grid = new String[n][2];
      return n > 0 ? new Object[] {grid, null, longs.clone()} : (Object) new byte[table.length];
    }
  }

  static class Switches {
    static int pick(int n, Object o) {
      switch (n) {
        case 1: n++;
        case 2: return o instanceof String s ? s.length() : 0;
        case 3: break;
      }
      return switch (n) { case -1000 -> 1; case 70000 -> 2; default -> n; };
    }
  }

  static class Handlers {
    synchronized int guard(AutoCloseable resource, Object lock) throws Exception {
      int result = 0;
      try (resource) {
        synchronized (lock) {
          result = lock.hashCode();
        }
      } catch (IllegalStateException | Error e) {
        throw new Exception(result > 0 ? e : null);
      } finally {
        result++;
      }
      assert result > 0 : result;
      return result;
    }
  }

  static class Lambdas {
    Object make(long captured, String text) {
      LongSupplier supplier = () -> captured + hashCode();
      Function<String, Integer> length = (Function<String, Integer> & Serializable) String::length;
      Function<Integer, Object> builder = StringBuilder::new;
      return List.of(supplier, length, builder, text + captured + '!');
    }
  }

  static class Library {
    static Object call(java.nio.ByteBuffer buffer, long n) {
      Objects.requireNonNull(buffer.flip(), "ab".repeat(Math.floorMod(n, 3)));
      return Long.hashCode(n) + Integer.compareUnsigned(1, (int) n) > 0 ? buffer : null;
    }
  }
}
