package j$.util;

public final class StampRetargetClass {
  private StampRetargetClass() {}

  public static j$.time.Span toSpan(phone.util.Stamp stamp) {
    return stamp instanceof StampRetargetInterface marked
        ? marked.toSpan()
        : DesugarStamp.toSpan(stamp);
  }
}
