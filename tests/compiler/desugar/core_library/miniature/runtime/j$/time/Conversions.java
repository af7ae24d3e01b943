package j$.time;

public final class Conversions {
  private Conversions() {}

  public static phone.time.Span convert(Span span) {
    return span == null ? null : new phone.time.Span(span.seconds);
  }

  public static Span convert(phone.time.Span span) {
    return span == null ? null : new Span(span.seconds);
  }

  public static Object flip(Object span) {
    return span instanceof Span own ? convert(own) : convert((phone.time.Span) span);
  }

  public static Object flipOf(Object span, Object alarm) {
    return ((phone.os.Alarm) alarm).period == null ? "no period" : flip(span);
  }
}
