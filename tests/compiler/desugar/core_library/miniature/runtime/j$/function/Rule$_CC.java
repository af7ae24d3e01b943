package j$.function;

import phone.function.Rule;

public final class Rule$_CC {
  private Rule$_CC() {}

  public static int $default$applyTwice(Rule rule, int value) {
    return rule.apply(rule.apply(value));
  }

  public static int applyToZero(Rule rule) {
    return rule.apply(0);
  }
}
