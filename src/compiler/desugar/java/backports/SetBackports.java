package dexlab.backports;

import java.util.Collection;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;

public final class SetBackports {
  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of() {
    return distinct();
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E e1) {
    return distinct(e1);
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E e1, E e2) {
    return distinct(e1, e2);
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E e1, E e2, E e3) {
    return distinct(e1, e2, e3);
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E e1, E e2, E e3, E e4) {
    return distinct(e1, e2, e3, e4);
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5) {
    return distinct(e1, e2, e3, e4, e5);
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5, E e6) {
    return distinct(e1, e2, e3, e4, e5, e6);
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7) {
    return distinct(e1, e2, e3, e4, e5, e6, e7);
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8) {
    return distinct(e1, e2, e3, e4, e5, e6, e7, e8);
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9) {
    return distinct(e1, e2, e3, e4, e5, e6, e7, e8, e9);
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E e1, E e2, E e3, E e4, E e5, E e6, E e7, E e8, E e9, E e10) {
    return distinct(e1, e2, e3, e4, e5, e6, e7, e8, e9, e10);
  }

  @Backport(owner = Set.class, api = 30)
  public static <E> Set<E> of(E[] elements) {
    return distinct((Object[]) elements);
  }

  @SuppressWarnings("unchecked")
  @Backport(owner = Set.class, api = 31)
  public static <E> Set<E> copyOf(Collection<? extends E> collection) {
    Set<Object> set = new NonNullSet();
    for (E element : collection) {
      set.add(Objects.requireNonNull(element));
    }
    return (Set<E>) Collections.unmodifiableSet(set);
  }

  @SuppressWarnings("unchecked")
  private static <E> Set<E> distinct(Object... elements) {
    Set<Object> set = new NonNullSet();
    for (Object element : elements) {
      if (!set.add(Objects.requireNonNull(element))) {
        throw new IllegalArgumentException("duplicate element: " + element);
      }
    }
    return (Set<E>) Collections.unmodifiableSet(set);
  }
}
