package dexlab.backports;

import java.util.OptionalLong;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

public final class OptionalLongBackports {
  @Backport(owner = OptionalLong.class, api = 33, instance = true)
  public static boolean isEmpty(OptionalLong optional) {
    return !optional.isPresent();
  }

  @Backport(owner = OptionalLong.class, api = 33, instance = true)
  public static long orElseThrow(OptionalLong optional) {
    return optional.getAsLong();
  }

  @Backport(owner = OptionalLong.class, api = 33, instance = true)
  public static LongStream stream(OptionalLong optional) {
    return optional.isPresent() ? LongStream.of(optional.getAsLong()) : LongStream.empty();
  }

  @Backport(owner = OptionalLong.class, api = 33, instance = true)
  public static void ifPresentOrElse(
      OptionalLong optional, LongConsumer action, Runnable otherwise) {
    if (optional.isPresent()) {
      action.accept(optional.getAsLong());
    } else {
      otherwise.run();
    }
  }
}
