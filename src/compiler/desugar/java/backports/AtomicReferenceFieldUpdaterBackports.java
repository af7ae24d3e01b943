package dexlab.backports;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/** On API 31, compareAndSet can fail although the value is the expected one. */
public final class AtomicReferenceFieldUpdaterBackports {
  @Backport(owner = AtomicReferenceFieldUpdater.class, api = 32, instance = true)
  public static <T, V> boolean compareAndSet(
      AtomicReferenceFieldUpdater<T, V> updater, T holder, V expected, V update) {
    while (!updater.compareAndSet(holder, expected, update)) {
      // A program's own updater does not have the fault, and its answer stands.
      if (updater.getClass().getClassLoader() != Object.class.getClassLoader()
          || updater.get(holder) != expected) {
        return false;
      }
    }
    return true;
  }
}
