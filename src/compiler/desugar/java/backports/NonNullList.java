package dexlab.backports;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/** Refuses queries for null, as the lists of List.of do. */
@SuppressWarnings("serial") // It is written as a class of the library, which every build can read.
final class NonNullList extends AbstractList<Object> implements RandomAccess, Serializable {
  private final List<Object> elements;

  public NonNullList(List<Object> elements) {
    this.elements = elements;
  }

  @Override
  public Object get(int index) {
    return elements.get(index);
  }

  @Override
  public int size() {
    return elements.size();
  }

  @Override
  public boolean contains(Object element) {
    return indexOf(element) >= 0;
  }

  @Override
  public int indexOf(Object element) {
    return elements.indexOf(Objects.requireNonNull(element));
  }

  @Override
  public int lastIndexOf(Object element) {
    return elements.lastIndexOf(Objects.requireNonNull(element));
  }

  @Override
  public List<Object> subList(int from, int to) {
    return new NonNullList(elements.subList(from, to));
  }

  private Object writeReplace() {
    return Arrays.asList(elements.toArray());
  }
}
