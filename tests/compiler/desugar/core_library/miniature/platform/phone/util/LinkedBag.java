package phone.util;

public class LinkedBag implements Bag {
  public int size() { return 3; }
  public String describe() { return "linked bag"; } // new
}
