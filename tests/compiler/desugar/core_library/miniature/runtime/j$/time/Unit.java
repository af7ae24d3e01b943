package j$.time;

public enum Unit {
  SECOND,
  MINUTE
}
