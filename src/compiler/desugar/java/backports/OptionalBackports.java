package dexlab.backports;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

public final class OptionalBackports {
  @Backport(owner = Optional.class, api = 33, instance = true)
  public static <T> boolean isEmpty(Optional<T> optional) {
    return !optional.isPresent();
  }

  @Backport(owner = Optional.class, api = 33, instance = true)
  public static <T> T orElseThrow(Optional<T> optional) {
    return optional.get();
  }

  @Backport(owner = Optional.class, api = 33, instance = true)
  public static <T> Stream<T> stream(Optional<T> optional) {
    return optional.isPresent() ? Stream.of(optional.get()) : Stream.empty();
  }

  @Backport(owner = Optional.class, api = 33, instance = true)
  public static <T> void ifPresentOrElse(
      Optional<T> optional, Consumer<? super T> action, Runnable otherwise) {
    if (optional.isPresent()) {
      action.accept(optional.get());
    } else {
      otherwise.run();
    }
  }

  @SuppressWarnings("unchecked")
  @Backport(owner = Optional.class, api = 33, instance = true)
  public static <T> Optional<T> or(
      Optional<T> optional, Supplier<? extends Optional<? extends T>> alternative) {
    Objects.requireNonNull(alternative);
    if (optional.isPresent()) {
      return optional;
    }
    return (Optional<T>) Objects.requireNonNull(alternative.get());
  }
}
