package dexlab.backports;

import java.util.Map;

/** What Map.entry gives. Unlike the library's immutable entry, it is not serializable. */
final class FixedEntry<K, V> implements Map.Entry<K, V> {
  private final K key;
  private final V value;

  public FixedEntry(K key, V value) {
    this.key = key;
    this.value = value;
  }

  @Override
  public K getKey() {
    return key;
  }

  @Override
  public V getValue() {
    return value;
  }

  @Override
  public V setValue(V replacement) {
    throw new UnsupportedOperationException("not supported");
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Map.Entry
        && key.equals(((Map.Entry<?, ?>) other).getKey())
        && value.equals(((Map.Entry<?, ?>) other).getValue());
  }

  @Override
  public int hashCode() {
    return key.hashCode() ^ value.hashCode();
  }

  @Override
  public String toString() {
    return key + "=" + value;
  }
}
