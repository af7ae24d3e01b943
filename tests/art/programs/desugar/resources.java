// try-with-resources, suppressed exceptions, and covariant Buffer methods.
package resources;

import java.io.*;
import java.nio.*;

class Main {
  record Resource(String name, boolean fails) implements AutoCloseable {
    @Override public void close() throws IOException {
      System.out.println("close " + name);
      if (fails) throw new IOException(name);
    }
  }

  static int use(boolean bodyFails, boolean closeFails) {
    try (Resource a = new Resource("a", closeFails);
        AutoCloseable none = null;
        Closeable reader = new StringReader("");
        AutoCloseable b = new Resource("b", closeFails)) {
      if (bodyFails) throw new IllegalStateException("body");
      return 1;
    } catch (Exception e) {
      System.out.print(e.getMessage());
      for (Throwable suppressed : e.getSuppressed()) System.out.print(" " + suppressed.getMessage());
      return -1;
    }
  }

  public static void main(String[] args) {
    for (int i = 0; i < 4; i++) System.out.println(" " + use(i % 2 == 1, i >= 2));
    ByteBuffer bytes = ByteBuffer.allocate(16).putLong(0x0102030405060708L).flip();
    System.out.println(bytes.position(1).mark().limit(4).reset().get() + " " + bytes.rewind().get());
    System.out.println(bytes.clear().remaining() + CharBuffer.wrap("text").position(2).toString());
    System.out.println(IntBuffer.allocate(2).put(5).flip().get() + " " + LongBuffer.allocate(2).limit(1).remaining()
        + ShortBuffer.allocate(1).clear().get() + FloatBuffer.allocate(1).rewind().get()
        + DoubleBuffer.allocate(1).mark().reset().get());
  }
}
