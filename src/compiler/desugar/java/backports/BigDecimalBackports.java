package dexlab.backports;

import java.math.BigDecimal;

/** Older libraries leave the scale of a zero as it is. */
public final class BigDecimalBackports {
  @Backport(owner = BigDecimal.class, api = 29, instance = true)
  public static BigDecimal stripTrailingZeros(BigDecimal value) {
    boolean isPlainZero =
        value.signum() == 0
            && Overrides.find(value, BigDecimal.class, "stripTrailingZeros", null) == null;
    return isPlainZero ? BigDecimal.ZERO : value.stripTrailingZeros();
  }
}
