package dexlab.backports;

import java.util.Arrays;

/** Devices have these from API 33, but they are slow before 35. */
public final class ArraysBackports {
  @Backport(owner = Arrays.class, api = 35)
  public static boolean equals(boolean[] a, int aFrom, int aTo, boolean[] b, int bFrom, int bTo) {
    int length = rangeLength(aFrom, aTo, a.length);
    boolean equal = length == rangeLength(bFrom, bTo, b.length);
    for (int i = 0; equal && i < length; i++) {
      equal = a[aFrom + i] == b[bFrom + i];
    }
    return equal;
  }

  @Backport(owner = Arrays.class, api = 35)
  public static boolean equals(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
    int length = rangeLength(aFrom, aTo, a.length);
    boolean equal = length == rangeLength(bFrom, bTo, b.length);
    for (int i = 0; equal && i < length; i++) {
      equal = a[aFrom + i] == b[bFrom + i];
    }
    return equal;
  }

  @Backport(owner = Arrays.class, api = 35)
  public static boolean equals(short[] a, int aFrom, int aTo, short[] b, int bFrom, int bTo) {
    int length = rangeLength(aFrom, aTo, a.length);
    boolean equal = length == rangeLength(bFrom, bTo, b.length);
    for (int i = 0; equal && i < length; i++) {
      equal = a[aFrom + i] == b[bFrom + i];
    }
    return equal;
  }

  @Backport(owner = Arrays.class, api = 35)
  public static boolean equals(char[] a, int aFrom, int aTo, char[] b, int bFrom, int bTo) {
    int length = rangeLength(aFrom, aTo, a.length);
    boolean equal = length == rangeLength(bFrom, bTo, b.length);
    for (int i = 0; equal && i < length; i++) {
      equal = a[aFrom + i] == b[bFrom + i];
    }
    return equal;
  }

  @Backport(owner = Arrays.class, api = 35)
  public static boolean equals(int[] a, int aFrom, int aTo, int[] b, int bFrom, int bTo) {
    int length = rangeLength(aFrom, aTo, a.length);
    boolean equal = length == rangeLength(bFrom, bTo, b.length);
    for (int i = 0; equal && i < length; i++) {
      equal = a[aFrom + i] == b[bFrom + i];
    }
    return equal;
  }

  @Backport(owner = Arrays.class, api = 35)
  public static boolean equals(long[] a, int aFrom, int aTo, long[] b, int bFrom, int bTo) {
    int length = rangeLength(aFrom, aTo, a.length);
    boolean equal = length == rangeLength(bFrom, bTo, b.length);
    for (int i = 0; equal && i < length; i++) {
      equal = a[aFrom + i] == b[bFrom + i];
    }
    return equal;
  }

  @Backport(owner = Arrays.class, api = 35)
  public static boolean equals(float[] a, int aFrom, int aTo, float[] b, int bFrom, int bTo) {
    int length = rangeLength(aFrom, aTo, a.length);
    boolean equal = length == rangeLength(bFrom, bTo, b.length);
    for (int i = 0; equal && i < length; i++) {
      equal = Float.compare(a[aFrom + i], b[bFrom + i]) == 0;
    }
    return equal;
  }

  @Backport(owner = Arrays.class, api = 35)
  public static boolean equals(double[] a, int aFrom, int aTo, double[] b, int bFrom, int bTo) {
    int length = rangeLength(aFrom, aTo, a.length);
    boolean equal = length == rangeLength(bFrom, bTo, b.length);
    for (int i = 0; equal && i < length; i++) {
      equal = Double.compare(a[aFrom + i], b[bFrom + i]) == 0;
    }
    return equal;
  }

  private static int rangeLength(int from, int to, int arrayLength) {
    if (from > to) {
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }
    if (from < 0 || to > arrayLength) {
      throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
    }
    return to - from;
  }
}
