package phone.time;

public enum Unit {
  SECOND,
  MINUTE
}
