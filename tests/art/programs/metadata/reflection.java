// Signatures, inner and enclosing classes, throws clauses, modifiers and constant values.
// release: 8
package reflection;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

class Main {
  abstract static class Generic<K extends Comparable<? super K> & Serializable, V>
      extends AbstractMap<K, List<V[]>> implements Comparable<Generic<K, ?>> {
    Map<? extends K, int[]> field;
    Generic<String, V>.Part<Long> part;

    class Part<P> {}

    <X extends Exception> Generic(X cause) throws X, IOException {}

    abstract <T extends V> T[] method(List<? super T> a, K b) throws EOFException, Error;
  }

  private static final class Hidden {}
  protected abstract class Member { class Deep {} }
  public interface Contract {}
  enum Choice { PLAIN, SPECIAL {} }
  static class Dollar$Name {}

  static class Constants {
    static final boolean Z = true;
    static final byte B = -1;
    static final char C = 0xfffe;
    static final short S = -300;
    static final int ZERO = 0;
    static final int I = 0x8000;
    static final long J = -1L << 40;
    static final float F = -0f;
    static final double D = 0.1;
    static final String TEXT = "text";
    static Object a_unset;
    static long m_unset;
    final int instance = 9;
    transient volatile int flags;
  }

  static class Modifiers implements Comparable<Modifiers> {
    @Override public int compareTo(Modifiers other) { return 0; }

    protected static final native void variadic(int... values);
  }

  static Object inField = new Object() {};
  final Object inConstructor;

  Main(int unused) { inConstructor = new Object() {}; }

  static void describe(Class<?> type) {
    Method method = type.getEnclosingMethod();
    System.out.println(type.getName() + " '" + type.getSimpleName() + "' " + type.getCanonicalName()
        + " " + Modifier.toString(type.getModifiers() & ~Modifier.FINAL) + " " + type.isAnonymousClass()
        + type.isLocalClass() + type.isMemberClass() + type.isEnum() + " " + type.getDeclaringClass()
        + " " + type.getEnclosingClass() + " " + (method == null ? null : method.getName()) + " "
        + type.getEnclosingConstructor());
  }

  static void sorted(Object[] items) {
    Set<String> names = new TreeSet<>();
    for (Object item : items) names.add(item.toString());
    System.out.println(names);
  }

  public static void main(String[] args) throws Exception {
    class Local {}
    Class<?>[] types = {
      Main.class, Hidden.class, Member.class, Member.Deep.class, Contract.class, Choice.class,
      Choice.SPECIAL.getClass(), Dollar$Name.class, Local.class, inField.getClass(),
      new Main(0).inConstructor.getClass(), new Contract() {}.getClass()
    };
    for (Class<?> type : types) describe(type);
    sorted(Main.class.getDeclaredClasses());
    System.out.println(Modifier.toString(Hidden.class.getModifiers()));

    Class<?> generic = Generic.class;
    System.out.println(generic.getGenericSuperclass() + " " + generic.getGenericInterfaces()[0]);
    sorted(generic.getTypeParameters()[0].getBounds());
    System.out.println(generic.getDeclaredField("field").getGenericType());
    ParameterizedType part = (ParameterizedType) generic.getDeclaredField("part").getGenericType();
    System.out.println(part.getRawType() + " " + part.getActualTypeArguments()[0]);
    Method method = generic.getDeclaredMethod("method", List.class, Comparable.class);
    System.out.println(method.getGenericReturnType() + Arrays.toString(method.getGenericParameterTypes()));
    System.out.println(Arrays.toString(method.getExceptionTypes()));
    System.out.println(Arrays.toString(generic.getDeclaredConstructors()[0].getGenericExceptionTypes()));

    Map<String, Object> values = new TreeMap<>();
    for (Field field : Constants.class.getDeclaredFields()) {
      Object value = field.get(new Constants());
      values.put(field.getName(), field.getModifiers() + ":" + (field.getType() == char.class ? (int) (Character) value : value));
    }
    System.out.println(values);
    Set<String> methods = new TreeSet<>();
    for (Method m : Modifiers.class.getDeclaredMethods()) {
      methods.add(m.getName() + " " + m.getModifiers() + m.isBridge() + m.isSynthetic() + m.isVarArgs());
    }
    System.out.println(methods);
  }
}
// keep: -keep class reflection.** { *; }
// keep: -keepattributes *
