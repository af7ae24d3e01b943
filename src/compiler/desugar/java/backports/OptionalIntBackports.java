package dexlab.backports;

import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

public final class OptionalIntBackports {
  @Backport(owner = OptionalInt.class, api = 33, instance = true)
  public static boolean isEmpty(OptionalInt optional) {
    return !optional.isPresent();
  }

  @Backport(owner = OptionalInt.class, api = 33, instance = true)
  public static int orElseThrow(OptionalInt optional) {
    return optional.getAsInt();
  }

  @Backport(owner = OptionalInt.class, api = 33, instance = true)
  public static IntStream stream(OptionalInt optional) {
    return optional.isPresent() ? IntStream.of(optional.getAsInt()) : IntStream.empty();
  }

  @Backport(owner = OptionalInt.class, api = 33, instance = true)
  public static void ifPresentOrElse(OptionalInt optional, IntConsumer action, Runnable otherwise) {
    if (optional.isPresent()) {
      action.accept(optional.getAsInt());
    } else {
      otherwise.run();
    }
  }
}
