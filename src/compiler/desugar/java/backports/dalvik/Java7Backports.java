package dexlab.backports;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.ListIterator;
import java.util.Objects;

/** What Java 7 added. Compilers call some of it on their own, and the default API level is 1. */
public final class Java7Backports {
  @Backport(owner = Objects.class, api = 19)
  public static <T> int compare(T a, T b, Comparator<? super T> order) {
    return a == b ? 0 : order.compare(a, b);
  }

  @Backport(owner = Objects.class, api = 19)
  public static boolean deepEquals(Object a, Object b) {
    return Arrays.deepEquals(new Object[] {a}, new Object[] {b});
  }

  @Backport(owner = Objects.class, api = 19)
  public static boolean equals(Object a, Object b) {
    return a == b || (a != null && a.equals(b));
  }

  @Backport(owner = Objects.class, api = 19)
  public static int hash(Object[] values) {
    return Arrays.hashCode(values);
  }

  @Backport(owner = Objects.class, api = 19)
  public static int hashCode(Object value) {
    return value == null ? 0 : value.hashCode();
  }

  @Backport(owner = Objects.class, api = 19)
  public static <T> T requireNonNull(T value) {
    return requireNonNull(value, null);
  }

  @Backport(owner = Objects.class, api = 19)
  public static <T> T requireNonNull(T value, String message) {
    if (value == null) {
      throw new NullPointerException(message);
    }
    return value;
  }

  @Backport(owner = Objects.class, api = 19)
  public static String toString(Object value) {
    return String.valueOf(value);
  }

  @Backport(owner = Objects.class, api = 19)
  public static String toString(Object value, String fallback) {
    return value == null ? fallback : value.toString();
  }

  @Backport(owner = Boolean.class, api = 19)
  public static int compare(boolean a, boolean b) {
    return (a ? 1 : 0) - (b ? 1 : 0);
  }

  @Backport(owner = Byte.class, api = 19)
  public static int compare(byte a, byte b) {
    return a - b;
  }

  @Backport(owner = Character.class, api = 19)
  public static int compare(char a, char b) {
    return a - b;
  }

  @Backport(owner = Short.class, api = 19)
  public static int compare(short a, short b) {
    return a - b;
  }

  @Backport(owner = Integer.class, api = 19)
  public static int compare(int a, int b) {
    return a == b ? 0 : a < b ? -1 : 1;
  }

  @Backport(owner = Long.class, api = 19)
  public static int compare(long a, long b) {
    return a == b ? 0 : a < b ? -1 : 1;
  }

  @Backport(owner = Collections.class, api = 19)
  public static <T> Enumeration<T> emptyEnumeration() {
    return Collections.enumeration(Collections.<T>emptyList());
  }

  @Backport(owner = Collections.class, api = 19)
  public static <T> Iterator<T> emptyIterator() {
    return Collections.<T>emptyList().iterator();
  }

  @Backport(owner = Collections.class, api = 19)
  public static <T> ListIterator<T> emptyListIterator() {
    return Collections.<T>emptyList().listIterator();
  }
}
