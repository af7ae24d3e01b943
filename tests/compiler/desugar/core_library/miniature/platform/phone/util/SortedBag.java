package phone.util;

public interface SortedBag extends Bag {
  default String describe() { return "sorted bag of " + size(); } // new
}
