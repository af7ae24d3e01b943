package dexlab.backports;

import java.util.concurrent.atomic.AtomicReferenceArray;

/** On API 31, compareAndSet can fail although the value is the expected one. */
public final class AtomicReferenceArrayBackports {
  @Backport(owner = AtomicReferenceArray.class, api = 32, instance = true)
  public static <V> boolean compareAndSet(
      AtomicReferenceArray<V> array, int index, V expected, V update) {
    while (!array.compareAndSet(index, expected, update)) {
      if (array.get(index) != expected) {
        return false;
      }
    }
    return true;
  }
}
