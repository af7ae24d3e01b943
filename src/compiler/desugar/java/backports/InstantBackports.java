package dexlab.backports;

import java.time.Duration;
import java.time.Instant;

public final class InstantBackports {
  @Backport(owner = Instant.class, api = 38, instance = true)
  public static Duration until(Instant start, Instant end) {
    return Duration.between(start, end);
  }
}
