package dexlab.backports;

import java.util.HashMap;
import java.util.Objects;

/** Refuses queries for null, as the maps of Map.of do. */
@SuppressWarnings("serial") // It is written as a class of the library, which every build can read.
final class NonNullMap extends HashMap<Object, Object> {
  public NonNullMap() {}

  @Override
  public Object get(Object key) {
    return super.get(Objects.requireNonNull(key));
  }

  @Override
  public Object getOrDefault(Object key, Object otherwise) {
    Object value = get(key);
    return value == null ? otherwise : value;
  }

  @Override
  public boolean containsKey(Object key) {
    return get(key) != null;
  }

  @Override
  public boolean containsValue(Object value) {
    return super.containsValue(Objects.requireNonNull(value));
  }

  private Object writeReplace() {
    return new HashMap<>(this);
  }
}
