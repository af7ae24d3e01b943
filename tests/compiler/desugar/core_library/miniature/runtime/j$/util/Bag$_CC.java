package j$.util;

public final class Bag$_CC {
  private Bag$_CC() {}

  public static j$.time.Span $default$age(phone.util.Bag bag) {
    return new j$.time.Span(bag.size());
  }

  public static String $default$describe(phone.util.Bag bag) {
    return "bag of " + bag.size();
  }

  public static int sizeOf(phone.util.Bag bag) {
    return bag.size();
  }
}
