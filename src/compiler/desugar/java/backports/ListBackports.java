package dexlab.backports;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

public final class ListBackports {
  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of() {
    return adopt();
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E e1) {
    return adopt(e1);
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E e1, E e2) {
    return adopt(e1, e2);
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E e1, E e2, E e3) {
    return adopt(e1, e2, e3);
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E e1, E e2, E e3, E e4) {
    return adopt(e1, e2, e3, e4);
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E e1, E e2, E e3, E e4, E e5) {
    return adopt(e1, e2, e3, e4, e5);
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6) {
    return adopt(e1, e2, e3, e4, e5, e6);
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7) {
    return adopt(e1, e2, e3, e4, e5, e6, e7);
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8) {
    return adopt(e1, e2, e3, e4, e5, e6, e7, e8);
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9) {
    return adopt(e1, e2, e3, e4, e5, e6, e7, e8, e9);
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9, E e10) {
    return adopt(e1, e2, e3, e4, e5, e6, e7, e8, e9, e10);
  }

  @Backport(owner = List.class, api = 30)
  public static <E> List<E> of(E[] elements) {
    return adopt(Arrays.copyOf(elements, elements.length, Object[].class));
  }

  @Backport(owner = List.class, api = 31)
  public static <E> List<E> copyOf(Collection<? extends E> collection) {
    // A foreign toArray() may keep the array, or give it a narrower type.
    Object[] elements = collection.toArray();
    return adopt(Arrays.copyOf(elements, elements.length, Object[].class));
  }

  /** Wraps an array that nobody else holds. */
  @SuppressWarnings("unchecked")
  private static <E> List<E> adopt(Object... elements) {
    for (Object element : elements) {
      Objects.requireNonNull(element);
    }
    return (List<E>) Collections.unmodifiableList(new NonNullList(Arrays.asList(elements)));
  }
}
