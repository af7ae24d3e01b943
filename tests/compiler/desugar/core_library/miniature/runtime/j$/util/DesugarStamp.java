package j$.util;

import j$.time.Span;
import phone.util.Stamp;

public final class DesugarStamp {
  public static final Stamp EPOCH = new Stamp(0);

  private DesugarStamp() {}

  public static Stamp from(Span span) {
    return new Stamp(span.seconds);
  }

  public static Span toSpan(Stamp stamp) {
    return new Span(stamp.seconds);
  }

  public static String labelOf(Stamp stamp, long scale) {
    return "at " + stamp.seconds * scale;
  }
}
