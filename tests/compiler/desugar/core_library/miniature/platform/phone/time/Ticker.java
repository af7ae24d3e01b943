package phone.time;

public interface Ticker {
  Span tick();

  default Span twice() {
    return new Span(tick().seconds + tick().seconds);
  }

  static Ticker fixed(long seconds) {
    return () -> new Span(seconds);
  }
}
