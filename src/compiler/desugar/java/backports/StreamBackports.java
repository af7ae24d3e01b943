package dexlab.backports;

import java.util.stream.Stream;

public final class StreamBackports {
  @Backport(owner = Stream.class, api = 34)
  public static <T> Stream<T> ofNullable(T value) {
    return value == null ? Stream.empty() : Stream.of(value);
  }
}
