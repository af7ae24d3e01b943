package phone.function;

public interface Rule {
  int apply(int value);

  default int applyTwice(int value) {
    return apply(apply(value));
  }

  static int applyToZero(Rule rule) {
    return rule.apply(0);
  }
}
