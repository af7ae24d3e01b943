package j$.util;

public final class Bag$_EL {
  private Bag$_EL() {}

  public static j$.time.Span age(phone.util.Bag bag) {
    return bag instanceof Bag marked ? marked.age() : Bag$_CC.$default$age(bag);
  }

  public static String describe(phone.util.Bag bag) {
    if (bag instanceof Bag marked) {
      return marked.describe();
    }
    if (bag instanceof phone.util.LinkedBag linked) {
      return DesugarLinkedBag.describe(linked);
    }
    if (bag instanceof phone.util.SortedBag sorted) {
      return SortedBag$_CC.$default$describe(sorted);
    }
    return Bag$_CC.$default$describe(bag);
  }
}
