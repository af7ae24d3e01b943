package phone.util;

public class ArrayBag implements Bag {
  public int size() { return 2; }
  public String describe() { return "bag of 2"; } // new
}
