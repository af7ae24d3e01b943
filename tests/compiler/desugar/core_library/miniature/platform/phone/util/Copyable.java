package phone.util;

public class Copyable {
  public Object copy() { return this; }
}
