// Arrays of every type: access, initialisers, dimensions, and the order of their exceptions.
// release: 8
package arrays;

import java.util.Arrays;

class Main {
  interface Left { default String name() { return "left"; } }
  interface Right {}
  static class A implements Left, Right {}
  static class B implements Right, Left {}

  static int[] escaped;

  static int fail() {
    throw new IllegalStateException();
  }

  /** One JVM opcode serves both element types; only the array's type tells them apart. */
  static String bytesAndBooleans(boolean[] z, byte[] b, boolean pick) {
    boolean[] maybeZ = null;
    byte[] maybeB = null;
    for (int i = 0; i < 2; i++) {
      if (maybeZ != null) maybeZ[0] = !maybeZ[0];
      if (maybeB != null) maybeB[0]++;
      maybeZ = pick ? z : new boolean[][] {z}[0];
      maybeB = pick ? (byte[]) (Object) b : b.clone();
    }
    boolean[][] nested = new boolean[2][2];
    nested[1][1] |= z[0];
    return z[0] + " " + b[0] + " " + nested[1][1];
  }

  static String joined(boolean pick) {
    // The cast looks redundant, but ART joins the two types to Object[].
    Left[] array = (Left[]) (Object) (pick ? new A[] {new A()} : new B[] {new B()});
    Object[] objects = pick ? new String[] {"s"} : new int[][] {{1}};
    return first(array) + array[0].name() + objects.length + objects.getClass().getName();
  }

  static String first(Left[] array) {
    return array[0].name();
  }

  static void partlyFilled() {
    int[] array = new int[4];
    try {
      array[0] = 1;
      array[1] = 2;
      array[2] = fail();
      array[3] = 4;
    } catch (IllegalStateException e) {
      System.out.println(Arrays.toString(array));
    }
    int[] seen = new int[3];
    escaped = seen;
    seen[0] = 5;
    System.out.println(Arrays.toString(escaped));
    seen[1] = seen[0] + seen[2];
    seen[2] = 7;
    seen[0] = 8;
    System.out.println(Arrays.toString(escaped));
    short[] small = new short[2];
    try {
      small[0] = 1;
      small[1] = 2;
      small[2] = 3;
    } catch (ArrayIndexOutOfBoundsException e) {
      System.out.println(Arrays.toString(small));
    }
  }

  static String faults(int which, int minus) {
    Object[] strings = new String[1];
    int[] none = null;
    try {
      switch (which) {
        case 0: strings[0] = 1; break;
        case 1: strings[1] = 1; break;
        case 2: none[fail()] = 1; break;
        case 3: int[] unused = new int[minus]; break;
        case 4: Object unusedToo = new long[1][minus]; break;
        case 5: Object element = strings[minus]; break;
        case 6: int length = none.length; break;
        case 7: Object cast = (Integer[]) strings; break;
        case 8: Object[] fresh = new Integer[2]; fresh[0] = 1; fresh[1] = "two"; break;
        default: return "" + new int[-1].length;
      }
      return "no exception";
    } catch (RuntimeException e) {
      return e.getClass().getName();
    }
  }

  public static void main(String[] args) {
    System.out.println(bytesAndBooleans(new boolean[1], new byte[] {127}, true));
    System.out.println(bytesAndBooleans(new boolean[] {true}, new byte[1], false));
    System.out.println(joined(true) + " " + joined(false));
    System.out.println(Arrays.toString(new boolean[] {true, false, true, true, false}));
    System.out.println(Arrays.toString(new byte[] {-128, 0, 127, 1, 2, 3, -1}));
    System.out.println(Arrays.hashCode(new char[] {0, 'a', 0x8000, 0xffff, 'z'}));
    System.out.println(Arrays.toString(new short[] {-32768, 32767, 0, -1, 5}));
    System.out.println(Arrays.toString(new int[] {1, args.length, 3}));
    System.out.println(Arrays.toString(new int[] {1, 2, 3, 4, 5, args.length, 7, 0x80000000}));
    System.out.println(Arrays.toString(new long[] {Long.MIN_VALUE, 0, -1, 1L << 32}));
    System.out.println(Arrays.toString(new float[] {-0f, 1.5f, Float.NaN, 0}));
    System.out.println(Arrays.toString(new double[] {-0.0, 0, 1e100, Double.NaN}));
    System.out.println(Arrays.toString(new String[] {"a", null, "c", "d", "e", "f", "g"}));
    System.out.println(Arrays.toString(new Number[] {1, 2L, null}));
    System.out.println(Arrays.deepToString(new Object[] {new int[0], new int[][] {{1}, {}}, "x"}));
    System.out.println(Arrays.deepToString(new long[2][1][2]) + Arrays.toString(new A[2][]));
    System.out.println(Arrays.deepToString(new byte[1][2][][]));
    System.out.println(Arrays.deepToString(new String[1][1][1][1][1][1][2]));
    long[] longs = {1, 2};
    double[] doubles = {1, 2};
    char[] chars = {'a'};
    System.out.println((longs[0]++ + (longs[1] <<= 33)) + " " + (doubles[0] = doubles[1] /= 4));
    System.out.println((int) (chars[0] -= 98));
    partlyFilled();
    for (int i = 0; i <= 9; i++) System.out.println(faults(i, -1));
  }
}
