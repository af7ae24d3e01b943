package j$.util;

public final class SortedBag$_EL {
  private SortedBag$_EL() {}

  public static String describe(phone.util.SortedBag bag) {
    return bag instanceof SortedBag marked ? marked.describe() : SortedBag$_CC.$default$describe(bag);
  }
}
