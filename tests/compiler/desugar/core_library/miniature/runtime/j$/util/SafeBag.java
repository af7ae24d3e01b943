package j$.util;

/** It cannot name the platform's interface in Java, where the two `age` methods would clash. */
public class SafeBag implements Bag, PlatformBag {
  @Override
  public int size() {
    return 4;
  }

  @Override
  public j$.time.Span age() {
    return new j$.time.Span(size());
  }

  @Override
  public String describe() {
    return "safe bag";
  }
}
