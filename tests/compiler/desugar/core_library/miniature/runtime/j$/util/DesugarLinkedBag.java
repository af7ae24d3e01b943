package j$.util;

public final class DesugarLinkedBag {
  private DesugarLinkedBag() {}

  public static String describe(phone.util.LinkedBag bag) {
    return "linked bag";
  }
}
