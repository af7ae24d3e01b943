package j$.time;

public final class Ticker$VivifiedWrapper {
  private Ticker$VivifiedWrapper() {}

  public static Ticker convert(phone.time.Ticker ticker) {
    return ticker == null ? null : () -> Conversions.convert(ticker.tick());
  }
}
