package phone.util;

public interface Bag {
  int size();

  default phone.time.Span age() { return new phone.time.Span(size()); } // new
  default String describe() { return "bag of " + size(); } // new
  static int sizeOf(Bag bag) { return bag.size(); } // new
}
