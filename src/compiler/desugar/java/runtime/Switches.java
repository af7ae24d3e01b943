package dexlab.runtime;

/** Tests for the labels of type switches. */
public final class Switches {
  public static boolean matches(Object value, int label) {
    if (value instanceof Number number) {
      return number.intValue() == label;
    }
    if (value instanceof Boolean truth) {
      return truth == (label != 0);
    }
    return value instanceof Character character && character == label;
  }
}
