package dexlab.backports;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;

public final class MapBackports {
  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of() {
    return fromPairs();
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of(K k1, V v1) {
    return fromPairs(k1, v1);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2) {
    return fromPairs(k1, v1, k2, v2);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3) {
    return fromPairs(k1, v1, k2, v2, k3, v3);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4) {
    return fromPairs(k1, v1, k2, v2, k3, v3, k4, v4);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5) {
    return fromPairs(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of(
      K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6) {
    return fromPairs(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of(
      K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7) {
    return fromPairs(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of(
      K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7, K k8,
      V v8) {
    return fromPairs(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of(
      K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7, K k8,
      V v8, K k9, V v9) {
    return fromPairs(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8, k9, v9);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> of(
      K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5, K k6, V v6, K k7, V v7, K k8,
      V v8, K k9, V v9, K k10, V v10) {
    return fromPairs(
        k1, v1, k2, v2, k3, v3, k4, v4, k5, v5, k6, v6, k7, v7, k8, v8, k9, v9, k10, v10);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map<K, V> ofEntries(Map.Entry<? extends K, ? extends V>[] entries) {
    Object[] pairs = new Object[2 * entries.length];
    for (int i = 0; i < entries.length; i++) {
      pairs[2 * i] = entries[i].getKey();
      pairs[2 * i + 1] = entries[i].getValue();
    }
    return fromPairs(pairs);
  }

  @Backport(owner = Map.class, api = 30)
  public static <K, V> Map.Entry<K, V> entry(K key, V value) {
    return new FixedEntry<>(Objects.requireNonNull(key), Objects.requireNonNull(value));
  }

  @SuppressWarnings("unchecked")
  @Backport(owner = Map.class, api = 31)
  public static <K, V> Map<K, V> copyOf(Map<? extends K, ? extends V> source) {
    Map<Object, Object> map = new NonNullMap();
    for (Map.Entry<? extends K, ? extends V> entry : source.entrySet()) {
      Object key = Objects.requireNonNull(entry.getKey());
      if (map.put(key, Objects.requireNonNull(entry.getValue())) != null) {
        throw new IllegalArgumentException("duplicate key: " + key);
      }
    }
    return (Map<K, V>) Collections.unmodifiableMap(map);
  }

  @SuppressWarnings("unchecked")
  private static <K, V> Map<K, V> fromPairs(Object... pairs) {
    Map<Object, Object> map = new NonNullMap();
    for (int i = 0; i < pairs.length; i += 2) {
      if (map.put(Objects.requireNonNull(pairs[i]), Objects.requireNonNull(pairs[i + 1])) != null) {
        throw new IllegalArgumentException("duplicate key: " + pairs[i]);
      }
    }
    return (Map<K, V>) Collections.unmodifiableMap(map);
  }
}
