package dexlab.tools;

import java.io.*;
import java.math.*;
import java.time.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Edge values for the arguments of backported methods, and a digest of what the calls did. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class Edge {
  private static long digest;
  private static int returned;
  private static int thrown;

  static void result(long value) {
    digest = (digest ^ value) * 0x9e3779b97f4a7c15L + (digest >>> 29) + 1;
    returned++;
  }

  static void result(double value) { result(Double.doubleToLongBits(value)); }

  static void result(boolean value) { result(value ? 1 : 0); }

  static void result(Object value) {
    // Sets and maps have no specified order, but they do have a specified hash.
    boolean unordered = value instanceof Set || value instanceof Map;
    result(unordered ? value.hashCode() : String.valueOf(value).hashCode());
  }

  static void result(Duration duration) { result(duration.getSeconds() * 31 + duration.getNano()); }

  static void result(Reader reader) { result(new BufferedReader(reader).lines()); }

  static void result(Stream stream) { result(Arrays.asList(stream.toArray())); }

  static void result(IntStream stream) { result(stream.boxed()); }

  static void result(LongStream stream) { result(stream.boxed()); }

  static void result(DoubleStream stream) { result(stream.boxed()); }

  static void result(Predicate predicate) { result(predicate.test("a") + "" + predicate.test(null)); }

  static void thrown(RuntimeException e) {
    result(e instanceof IndexOutOfBoundsException ? "index" : e.getClass().getName());
    returned--;
    thrown++;
  }

  static void report(String method) {
    System.out.println(method + " returned " + returned + ", threw " + thrown + ": " + digest);
    digest = returned = thrown = 0;
  }

  static boolean[] booleanValues() { return new boolean[] {false, true}; }

  static byte[] byteValues() { return new byte[] {0, 1, -1, 127, -128}; }

  static short[] shortValues() { return new short[] {0, 1, -1, 255, 32767, -32768}; }

  static char[] charValues() { return new char[] {0, 'a', 0x8000, 0xffff}; }

  static int[] intValues() {
    return new int[] {
      0, 1, -1, 2, -2, 3, 7, -7, 46341, 65536, 0x5a5aa5a5, 0x7ffffffe, 0x7fffffff, 0x80000000, 0x80000001
    };
  }

  static long[] longValues() {
    return new long[] {
      0, 1, -1, 2, -2, 7, -7, 0x7fffffffL, 0x80000000L, -0x80000000L, -0x80000001L, 0xffffffffL,
      1L << 32, 3037000500L, 0xa5a55a5a12345678L, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1
    };
  }

  /** With the ties and limits of half precision. */
  static float[] floatValues() {
    return new float[] {
      0, -0f, 1, -1.5f, 0x1p-25f, 0x1.000002p-25f, 0x1.8p-24f, 0x1.ffep-15f, 0x1.002p0f, 0x1.006p0f,
      65519.99f, 65520, Float.MIN_VALUE, Float.MAX_VALUE, 1 / 0f, -1 / 0f, Float.NaN
    };
  }

  static double[] doubleValues() {
    return new double[] {
      0, -0.0, 1, -1.5, Double.MIN_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE, 1 / 0.0, -1 / 0.0, Double.NaN
    };
  }

  static short[] halfValues() {
    short[] values = new short[1024];
    for (int i = 0; i < values.length; i++) values[i] = (short) (i << 6 | (i % 3 == 0 ? 0 : i & 63));
    return values;
  }

  static int[] radixValues() { return new int[] {1, 2, 10, 16, 36, 37}; }

  static int[] countValues() { return new int[] {-1, 0, 1, 3}; }

  static int[] beginValues() { return new int[] {-1, 0, 1}; }

  static int[] endValues() { return new int[] {0, 2, 10, 20}; }

  static int[] boundValues() { return new int[] {-1, 0, 1, 3}; }

  static boolean[][] booleanArrayValues() { return new boolean[][] {null, {true, true}, {false, true, true}}; }

  static byte[][] byteArrayValues() { return new byte[][] {null, {1, 1}, {0, 1, 1}}; }

  static short[][] shortArrayValues() { return new short[][] {null, {1, 1}, {0, 1, 1}}; }

  static char[][] charArrayValues() { return new char[][] {null, {1, 1}, {0, 1, 1}}; }

  static int[][] intArrayValues() { return new int[][] {null, {1, 1}, {0, 1, 1}}; }

  static long[][] longArrayValues() { return new long[][] {null, {1, 1}, {0, 1, 1}}; }

  static float[][] floatArrayValues() { return new float[][] {null, {-0f, 1}, {0, Float.NaN, 1}}; }

  static double[][] doubleArrayValues() { return new double[][] {null, {-0.0, 1}, {0, Double.NaN, 1}}; }

  static int[] codePointValues() { return new int[] {-1, 0, 'a', 0xd800, 0xffff, 0x10000, 0x10ffff, 0x110000}; }

  static int[] exponentValues() { return new int[] {-1, 0, 1, 2, 3, 20, 31, 32, 63, 64, 0x7fffffff}; }

  static String[] stringValues() {
    return new String[] {
      null, "", "0", "7", "+", "-", "-0", "+1", "-1", "+-1", "++1", "1-", "00000000000000000000012",
      "ff", "Zz", "\u0661\u0662", "2147483648", "4294967295", "4294967296", "9223372036854775808",
      "18446744073709551615", "+18446744073709551615", "18446744073709551616", "92233720368547758080",
      "ffffffffffffffff", "10000000000000000", "3w5e11264sgsf", "3w5e11264sgsg", " ", " 1",
      "\t a b\u2003\n", "\u00a0a\0", "\u001c\ud83d\ude00\u3000",
      "1111111111111111111111111111111111111111111111111111111111111111"
    };
  }

  static CharSequence[] charSequenceValues() {
    return new CharSequence[] {
      null, "", "-1", "+12", "4294967295", new StringBuilder("18446744073709551615"), "-\uffff", "-1a"
    };
  }

  static CharSequence[][] charSequenceArrayValues() {
    return new CharSequence[][] {null, {}, {""}, {"", "a", null, new StringBuilder("b")}};
  }

  static Object[] objectValues() { return new Object[] {null, "a", "e1", "k1", 2}; }

  static Object[][] objectArrayValues() {
    return new Object[][] {null, {}, {1}, {1, null}, {1, 1}, new String[] {"a", "b"}};
  }

  static Collection[] collectionValues() {
    return new Collection[] {null, new HashSet(), Arrays.asList("a", "b", "a"), Arrays.asList("a", null)};
  }

  static Iterable[] iterableValues() { return collectionValues(); }

  static Map[] mapValues() {
    return new Map[] {
      null, new TreeMap(), Collections.singletonMap(1, 2), Collections.singletonMap(null, 2),
      Collections.singletonMap(1, null)
    };
  }

  static Map.Entry[][] mapEntryArrayValues() {
    Map.Entry one = new AbstractMap.SimpleEntry(1, 2);
    Map.Entry other = new AbstractMap.SimpleEntry(3, 2);
    return new Map.Entry[][] {null, {}, {null}, {one, other}, {one, one}, {new AbstractMap.SimpleEntry(1, null)}};
  }

  static BigInteger[] bigIntegerValues() {
    List<BigInteger> values = new ArrayList<>(Collections.singleton(null));
    for (int bits : new int[] {0, 7, 15, 31, 63}) {
      BigInteger power = BigInteger.ONE.shiftLeft(bits);
      Collections.addAll(values, power, power.not(), power.negate(), power.subtract(BigInteger.ONE));
    }
    return values.toArray(new BigInteger[0]);
  }

  static BigDecimal[] bigDecimalValues() {
    return new BigDecimal[] {null, new BigDecimal("0.000"), new BigDecimal("600.0"), new BigDecimal("-1.10")};
  }

  static Duration[] durationValues() {
    return new Duration[] {null, Duration.ZERO, Duration.ofNanos(1), Duration.ofNanos(-1)};
  }

  static Instant[] instantValues() {
    return new Instant[] {null, Instant.EPOCH, Instant.ofEpochSecond(-1, 5), Instant.MIN, Instant.MAX};
  }

  static Optional[] optionalValues() { return new Optional[] {null, Optional.empty(), Optional.of("a")}; }

  static OptionalInt[] optionalIntValues() { return new OptionalInt[] {null, OptionalInt.empty(), OptionalInt.of(1)}; }

  static OptionalLong[] optionalLongValues() { return new OptionalLong[] {null, OptionalLong.empty(), OptionalLong.of(1)}; }

  static OptionalDouble[] optionalDoubleValues() { return new OptionalDouble[] {null, OptionalDouble.empty(), OptionalDouble.of(1)}; }

  static Supplier[] supplierValues() { return new Supplier[] {null, () -> null, () -> "text", () -> Optional.of(1)}; }

  static Predicate[] predicateValues() { return new Predicate[] {null, value -> value == null}; }

  static Runnable[] runnableValues() { return new Runnable[] {null, () -> result("ran")}; }

  static Consumer[] consumerValues() { return new Consumer[] {null, value -> result(value)}; }

  static IntConsumer[] intConsumerValues() { return new IntConsumer[] {null, Edge::result}; }

  static LongConsumer[] longConsumerValues() { return new LongConsumer[] {null, Edge::result}; }

  static DoubleConsumer[] doubleConsumerValues() { return new DoubleConsumer[] {null, Edge::result}; }
}
