package dexlab.backports;

import java.math.BigDecimal;

/** Older libraries leave the scale of a zero as it is. */
public final class BigDecimalBackports {
  @Backport(owner = BigDecimal.class, api = 29, instance = true)
  public static BigDecimal stripTrailingZeros(BigDecimal value) {
    return value.signum() == 0 ? BigDecimal.ZERO : value.stripTrailingZeros();
  }
}
