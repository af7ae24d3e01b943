package dexlab.backports;

import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;

public final class OptionalDoubleBackports {
  @Backport(owner = OptionalDouble.class, api = 33, instance = true)
  public static boolean isEmpty(OptionalDouble optional) {
    return !optional.isPresent();
  }

  @Backport(owner = OptionalDouble.class, api = 33, instance = true)
  public static double orElseThrow(OptionalDouble optional) {
    return optional.getAsDouble();
  }

  @Backport(owner = OptionalDouble.class, api = 33, instance = true)
  public static DoubleStream stream(OptionalDouble optional) {
    return optional.isPresent() ? DoubleStream.of(optional.getAsDouble()) : DoubleStream.empty();
  }

  @Backport(owner = OptionalDouble.class, api = 33, instance = true)
  public static void ifPresentOrElse(
      OptionalDouble optional, DoubleConsumer action, Runnable otherwise) {
    if (optional.isPresent()) {
      action.accept(optional.getAsDouble());
    } else {
      otherwise.run();
    }
  }
}
