package dexlab.backports;

import java.util.Objects;
import java.util.function.Supplier;

public final class ObjectsBackports {
  @Backport(owner = Objects.class, api = 24)
  public static boolean isNull(Object value) {
    return value == null;
  }

  @Backport(owner = Objects.class, api = 24)
  public static boolean nonNull(Object value) {
    return value != null;
  }

  // The handler keeps dex2oat from inlining this. Each caller would otherwise get the code that
  // makes the message, and a test that this class is initialised.
  @Backport(owner = Objects.class, api = 24)
  public static <T> T requireNonNull(T value, Supplier<String> message) {
    try {
      return Objects.requireNonNull(value);
    } catch (NullPointerException e) {
      throw new NullPointerException(message == null ? null : message.get());
    }
  }

  @Backport(owner = Objects.class, api = 30)
  public static <T> T requireNonNullElse(T value, T fallback) {
    return value != null ? value : Objects.requireNonNull(fallback, "defaultObj");
  }

  @Backport(owner = Objects.class, api = 30)
  public static <T> T requireNonNullElseGet(T value, Supplier<? extends T> fallback) {
    return value != null ? value : Objects.requireNonNull(fallback.get(), "supplier.get()");
  }

  @Backport(owner = Objects.class, api = 30)
  public static int checkIndex(int index, int length) {
    if (index < 0 || index >= length) {
      throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }
    return index;
  }

  @Backport(owner = Objects.class, api = 30)
  public static int checkFromToIndex(int from, int to, int length) {
    if (from < 0 || from > to || to > length) {
      throw new IndexOutOfBoundsException(
          "Range [" + from + ", " + to + ") out of bounds for length " + length);
    }
    return from;
  }

  @Backport(owner = Objects.class, api = 30)
  public static int checkFromIndexSize(int from, int size, int length) {
    if ((from | size | length) < 0 || size > length - from) {
      throw new IndexOutOfBoundsException(
          "Range [" + from + ", " + from + " + " + size + ") out of bounds for length " + length);
    }
    return from;
  }

  @Backport(owner = Objects.class, api = 34)
  public static long checkIndex(long index, long length) {
    if (index < 0 || index >= length) {
      throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }
    return index;
  }

  @Backport(owner = Objects.class, api = 34)
  public static long checkFromToIndex(long from, long to, long length) {
    if (from < 0 || from > to || to > length) {
      throw new IndexOutOfBoundsException(
          "Range [" + from + ", " + to + ") out of bounds for length " + length);
    }
    return from;
  }

  @Backport(owner = Objects.class, api = 34)
  public static long checkFromIndexSize(long from, long size, long length) {
    if ((from | size | length) < 0 || size > length - from) {
      throw new IndexOutOfBoundsException(
          "Range [" + from + ", " + from + " + " + size + ") out of bounds for length " + length);
    }
    return from;
  }

  @Backport(owner = Objects.class, api = 36)
  public static String toIdentityString(Object value) {
    return value.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(value));
  }
}
