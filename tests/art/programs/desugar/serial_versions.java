// Desugaring leaves a class's default serialVersionUID as it is.
// d8 fails: the members that it adds change the versions.
package serial_versions;

import java.io.*;
import java.util.*;
import java.util.function.*;

@SuppressWarnings("serial")
class Main {
  interface Named { default String name() { return "named"; } }

  protected abstract static class Rich implements Serializable, Named, Cloneable {
    static final Object LOCK = new Object();
    private static int hidden;
    private transient int cache;
    private long secret;
    protected volatile String[] zebra;
    public transient int größe;

    private Rich(int unused) {}

    Rich(Map<String, int[]> values) {}

    public Rich() {}

    synchronized void overload(List<String> values) {}

    protected abstract void overload(int... values);

    static native void outside();

    Supplier<Long> lambda() { return () -> secret; }
  }

  static final class Inheriting extends ArrayList<String> {
    static Runnable lambda() { return () -> {}; }
  }

  static class Declaring implements Serializable {
    private static final long serialVersionUID = 42;
    private int value;
  }

  record Range(int low, long high) implements Serializable {
    static boolean isStrict;

    Range {
      System.out.println("constructing");
      if (isStrict) throw new IllegalArgumentException("refused");
    }
  }

  static Object copy(Object value) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  public static void main(String[] args) throws Exception {
    Rich.hidden = new Declaring().value;
    for (Class<?> type : new Class<?>[] {Rich.class, Inheriting.class, Declaring.class, Range.class}) {
      System.out.println(ObjectStreamClass.lookup(type).getSerialVersionUID());
    }
    Range range = new Range(1, 2);
    System.out.println(copy(range));
    Range.isStrict = true;
    try {
      copy(range);
    } catch (InvalidObjectException e) {
      System.out.println(e.getMessage() + e.getCause().getClass());
    }
    int captured = args.length;
    System.out.println(((IntSupplier) copy((IntSupplier & Serializable) () -> captured + 1)).getAsInt());
    System.out.println(copy(Set.of("a")) + " " + copy(Map.of("a", "b")));
  }
}
