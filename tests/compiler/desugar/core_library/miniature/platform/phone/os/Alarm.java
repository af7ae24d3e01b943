package phone.os;

import phone.time.Span;
import phone.time.Ticker;
import phone.time.Unit;
import phone.time.Zone;
import phone.util.Bag;
import phone.util.Stamp;

/** Only new devices have it, and it takes their own types. */
public class Alarm {
  public static Span longest = new Span(60);
  public Span period;

  public interface Listener {
    Span onTick(Ticker ticker, double weight, Unit unit);
  }

  public Alarm(Span period, long delay) {
    this.period = period == null ? null : new Span(period.seconds + delay);
  }

  public static String describe(Span span, long count, Unit unit, Ticker ticker) {
    return span + " " + count + " " + unit + " " + (ticker == null ? null : ticker.twice());
  }

  public static Span[][] echo(Span[][] spans) {
    return spans;
  }

  public static String ages(Bag bag, Stamp stamp) {
    return bag.age() + " " + stamp.toSpan();
  }

  public static String caller(Span span) {
    return new Throwable().getStackTrace()[1].getMethodName() + " " + span;
  }

  public static void setZone(Zone zone) {}

  public Span plus(Span span) {
    return new Span(period.seconds + span.seconds);
  }

  public Object swap(Object span) {
    Span before = period;
    period = (Span) span;
    return before;
  }

  public String ring(Listener listener) {
    return onRing(period) + " " + listener.onTick(Ticker.fixed(4), 0.5, Unit.MINUTE);
  }

  protected Span onRing(Span span) {
    return new Span(span.seconds + 1);
  }
}
