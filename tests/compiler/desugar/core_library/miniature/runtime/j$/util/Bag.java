package j$.util;

public interface Bag {
  j$.time.Span age();

  String describe();
}
