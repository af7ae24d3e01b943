package phone.util;

public class Stamp extends Copyable {
  public static final Stamp EPOCH = new Stamp(0); // amended
  public final long seconds;

  public Stamp(long seconds) { this.seconds = seconds; }
  public static Stamp from(phone.time.Span span) { return new Stamp(span.seconds); } // new
  public phone.time.Span toSpan() { return new phone.time.Span(seconds); } // new
  public final String label(long scale) { return "at " + seconds * scale; } // amended
  public Stamp copy() { return this; } // new
}
