package j$.util;

public interface StampRetargetInterface {
  j$.time.Span toSpan();
}
