package dexlab.backports;

import java.util.function.Predicate;

public final class PredicateBackports {
  @SuppressWarnings("unchecked")
  @Backport(owner = Predicate.class, api = 33)
  public static <T> Predicate<T> not(Predicate<? super T> target) {
    return (Predicate<T>) target.negate();
  }
}
