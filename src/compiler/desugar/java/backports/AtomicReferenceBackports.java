package dexlab.backports;

import java.util.concurrent.atomic.AtomicReference;

/** On API 31, compareAndSet can fail although the value is the expected one. */
public final class AtomicReferenceBackports {
  @Backport(owner = AtomicReference.class, api = 32, instance = true)
  public static <V> boolean compareAndSet(AtomicReference<V> reference, V expected, V update) {
    while (!reference.compareAndSet(expected, update)) {
      if (reference.get() != expected) {
        return false;
      }
    }
    return true;
  }
}
