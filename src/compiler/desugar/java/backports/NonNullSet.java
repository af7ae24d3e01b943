package dexlab.backports;

import java.util.HashSet;
import java.util.Objects;

/** Refuses queries for null, as the sets of Set.of do. */
@SuppressWarnings("serial") // It is written as a class of the library, which every build can read.
final class NonNullSet extends HashSet<Object> {
  public NonNullSet() {}

  @Override
  public boolean contains(Object element) {
    return super.contains(Objects.requireNonNull(element));
  }

  private Object writeReplace() {
    return new HashSet<>(this);
  }
}
