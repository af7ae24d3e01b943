package j$.time;

public final class Ticker$Wrapper {
  private Ticker$Wrapper() {}

  public static phone.time.Ticker convert(Ticker ticker) {
    return ticker == null ? null : () -> Conversions.convert(ticker.tick());
  }
}
