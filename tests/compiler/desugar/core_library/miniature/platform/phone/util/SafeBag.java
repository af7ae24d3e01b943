package phone.util;

/** The runtime replaces it, as it does ConcurrentHashMap. */
public class SafeBag implements Bag {
  public int size() { return 4; }
  public String describe() { return "safe bag"; } // new
}
