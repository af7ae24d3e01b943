package dexlab.backports;

import java.time.Duration;

public final class DurationBackports {
  @Backport(owner = Duration.class, api = 37, instance = true)
  public static boolean isPositive(Duration duration) {
    return !duration.isNegative() && !duration.isZero();
  }
}
