package android.demo; // new file

/** It came later than its subclass, Box. */
public class Holder {
  public String held() { return "held"; }
}
