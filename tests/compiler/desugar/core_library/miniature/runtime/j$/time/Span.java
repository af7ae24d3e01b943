package j$.time;

public final class Span {
  public final long seconds;

  public Span(long seconds) {
    this.seconds = seconds;
  }

  @Override
  public String toString() {
    return seconds + "s";
  }
}
