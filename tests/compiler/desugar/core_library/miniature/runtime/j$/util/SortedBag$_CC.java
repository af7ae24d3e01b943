package j$.util;

public final class SortedBag$_CC {
  private SortedBag$_CC() {}

  public static String $default$describe(phone.util.SortedBag bag) {
    return "sorted bag of " + bag.size();
  }
}
