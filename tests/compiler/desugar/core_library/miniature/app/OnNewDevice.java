package app;

import java.util.Arrays;
import phone.os.Alarm;
import phone.time.Span;
import phone.time.Ticker;
import phone.time.Unit;

/** Passes values to the platform and back. */
public final class OnNewDevice {
  private OnNewDevice() {}

  static class Snoozing extends Alarm {
    Snoozing() {
      super(new Span(10), 1L << 33);
    }

    @Override
    protected Span onRing(Span span) {
      return new Span(super.onRing(span).seconds + 500);
    }

    Object swapAbove(Span span) {
      return super.swap(span);
    }
  }

  interface Adds {
    Span plus(Span span);
  }

  static class Adding extends Snoozing implements Adds {}

  interface AlsoAdds {
    Span plus(Span span);
  }

  static class AddingAgain extends Adding implements AlsoAdds {}

  static class AddingMore extends Adding {
    @Override
    public Span plus(Span span) {
      return super.plus(new Span(span.seconds + 100));
    }
  }

  static class Answers {
    public Span onTick(Ticker ticker, double weight, Unit unit) {
      return new Span((long) (ticker.twice().seconds * weight) + unit.ordinal());
    }
  }

  static class InheritsAnswer extends Answers implements Alarm.Listener {}

  interface Quiet extends Alarm.Listener {
    @Override
    default Span onTick(Ticker ticker, double weight, Unit unit) {
      return ticker.tick();
    }
  }

  public static void main(String[] arguments) {
    System.out.println(Alarm.describe(new Span(1), 1L << 40, Unit.MINUTE, Ticker.fixed(3)));
    System.out.println(Alarm.describe(null, 0, null, null));
    Span[][] echoed = Alarm.echo(new Span[][] {{new Span(1), null}, null, {}});
    System.out.println(Arrays.deepToString(echoed) + " " + Alarm.echo(null));
    System.out.println(Alarm.caller(new Span(2)));
    System.out.println(Alarm.ages(new Bags.Older(), new Main.Later()));

    Alarm alarm = new Alarm(new Span(5), 2);
    System.out.println(((Span) alarm.swap(new Span(20))).seconds + " " + alarm.period.seconds);
    alarm.period = Alarm.longest;
    Alarm.longest = new Span(61);
    System.out.println(alarm.period.seconds + " " + Alarm.longest.seconds);
    System.out.println(((Span) new Snoozing().swapAbove(new Span(1))).seconds);
    Adds adds = new Adding();
    AlsoAdds again = new AddingAgain();
    Alarm asAlarm = new AddingMore();
    Span one = new Span(1);
    System.out.println(adds.plus(one) + " " + again.plus(one) + " " + asAlarm.plus(one));

    Alarm.Listener[] listeners = {
      (ticker, weight, unit) -> new Span(unit.name().length()), new InheritsAnswer(), new Quiet() {}
    };
    for (Alarm.Listener listener : listeners) {
      System.out.println(alarm.ring(listener) + ", " + new Snoozing().ring(listener));
      System.out.println(listener.onTick(Ticker.fixed(1), 3, Unit.SECOND).seconds);
    }
  }
}
