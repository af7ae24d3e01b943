// Less common things that an interface's code does, and references to rewritten methods.
// d8 fails: a private interface method accepts a null receiver.
package interface_corners;

import java.io.*;
import java.nio.*;
import java.util.*;
import java.util.function.*;

class Main {
  interface Base { default String who() { return "base"; } }

  interface Corners extends Base {
    int[] COPY = new int[] {1, 2}.clone();
    Supplier<String> IN_INITIALISER = () -> "initialiser" + helper();

    private static String helper() { return "!"; }

    private String secret() { return "secret"; }

    default String ofOther(Corners other) { return other.secret(); }

    default Supplier<String> viaSuper() { return Base.super::who; }

    default Class<?> enclosed() { return new Object() {}.getClass(); }

    static Class<?> enclosedStatically() { return new Object() {}.getClass(); }

    class Mate {
      Function<Corners, String> reference = Corners::secret;
      Supplier<String> staticReference = Corners::helper;
    }
  }

  interface TakesRecord { default String take(Record[] records) { return "taken " + records[0]; } }
  interface Task extends TakesRecord, Serializable { String run(); }
  record Empty() {}

  /** The default serialVersionUID is a SHA-1, which the ART at hand cannot compute. */
  static Object withFixedVersion(Object value) throws ReflectiveOperationException {
    if (System.getProperty("java.vm.name").equals("Dalvik")) {
      var version = ObjectStreamClass.class.getDeclaredField("suid");
      version.setAccessible(true);
      version.set(ObjectStreamClass.lookup(value.getClass()), 1L);
    }
    return value;
  }

  public static void main(String[] args) throws Exception {
    Corners corners = new Corners() { @Override public String who() { return "own"; } };
    Corners.Mate mate = new Corners.Mate();
    System.out.println(Corners.COPY.length + Corners.IN_INITIALISER.get() + corners.viaSuper().get()
        + mate.reference.apply(corners) + mate.staticReference.get());
    System.out.println(corners.enclosed().getEnclosingMethod().getName()
        + corners.enclosed().getEnclosingClass() + Corners.enclosedStatically().getEnclosingMethod().getName());
    try {
      System.out.println(corners.ofOther(null));
    } catch (NullPointerException e) {
      System.out.println("null receiver");
    }

    String captured = "captured" + args.length;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(withFixedVersion((Task) () -> captured));
    }
    Task task = (Task) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    System.out.println(task.run() + task.take(new Record[] {new Empty()}));

    IntBinaryOperator inlined = Integer::sum, copied = Math::floorMod;
    UnaryOperator<ByteBuffer> covariant = ByteBuffer::flip;
    Function<Object, List<Object>> ofInterface = List::of;
    System.out.println(inlined.applyAsInt(1, 2) + " " + copied.applyAsInt(-1, 3) + ofInterface.apply(1)
        + covariant.apply(ByteBuffer.allocate(4).put((byte) 1)).remaining());
  }
}
// keep: -keep class interface_corners.Main$Corners* { *; }
// keep: -keepattributes InnerClasses,EnclosingMethod
