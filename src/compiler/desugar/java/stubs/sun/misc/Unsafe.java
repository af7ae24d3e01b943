package sun.misc;

public final class Unsafe {
  public native boolean compareAndSwapObject(
      Object holder, long offset, Object expected, Object update);

  public native Object getObjectVolatile(Object holder, long offset);
}
