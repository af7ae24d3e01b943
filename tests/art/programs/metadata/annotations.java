// Annotations of every kind and place, read back by reflection.
// release: 8
// dex if batch: VISIBILITY_RUNTIME Lannotations/Main\$Tag;
// no dex: VISIBILITY_RUNTIME Lannotations/Main\$BuildOnly;
package annotations;

import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

class Main {
  @Retention(RetentionPolicy.RUNTIME)
  @Inherited
  @Repeatable(Tags.class)
  @interface Tag { String value() default "default"; }

  @Retention(RetentionPolicy.RUNTIME)
  @Inherited
  @interface Tags { Tag[] value(); }

  @Retention(RetentionPolicy.CLASS)
  @interface BuildOnly {}

  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
  @interface OnType {}

  @Retention(RetentionPolicy.RUNTIME)
  @interface All {
    boolean z() default true;
    byte b() default -128;
    char c() default '\uffff';
    short s() default -129;
    int i() default 0x800000;
    long j() default Long.MIN_VALUE;
    float f() default -0f;
    double d() default 1e-300;
    String text() default "";
    Class<?> type() default void.class;
    ElementType choice() default ElementType.FIELD;
    Tag nested() default @Tag;
    boolean[] zs() default {true, false};
    byte[] bs() default {};
    char[] cs() default {0x80, 0x8000};
    long[] js() default {0, 127, 128, -128, -129, 1L << 31, -1L << 55};
    float[] fs() default {2, Float.MIN_VALUE, Float.NaN};
    double[] ds() default {0, 2, 0.1};
    Class<?>[] types() default {int.class, int[][].class, Main.class};
    RetentionPolicy[] choices() default RetentionPolicy.SOURCE;
    Tag[] nesteds() default {@Tag("x"), @Tag};
  }

  @All(z = false, b = 1, c = 'c', s = 255, i = -1, j = 1L << 32, f = 1.5f, d = -2, text = "t\0",
      type = String[].class, choice = ElementType.TYPE, nested = @Tag("in"), bs = {-1, 1}, types = {})
  @Tag("one")
  @Tag("two")
  @BuildOnly
  static class Subject<@OnType T> {
    @Tag("field") @BuildOnly @OnType int field;
    @All static Object defaults;

    @Tag("constructor") Subject(@Tag("p") int a, long b) {}

    @Deprecated @Tag("method")
    void method(int plain, @BuildOnly @Tag("second") @Deprecated long a, @BuildOnly Object last) {}
  }

  static class Heir extends Subject<String> { Heir() { super(0, 0); } }

  interface WithBodies {
    @Tag("default method") default void instance(@Tag("its parameter") int a) {}
  }

  static String show(Object value) throws Exception {
    if (value instanceof Annotation) {
      Class<?> type = ((Annotation) value).annotationType();
      Map<String, String> members = new TreeMap<>();
      for (Method member : type.getDeclaredMethods()) {
        if (type != Deprecated.class) members.put(member.getName(), show(member.invoke(value)));
      }
      return "@" + type.getSimpleName() + members;
    }
    if (value.getClass().isArray()) {
      List<String> items = new ArrayList<>();
      for (int i = 0; i < Array.getLength(value); i++) items.add(show(Array.get(value, i)));
      if (value.getClass() == Annotation[].class) Collections.sort(items);
      return items.toString();
    }
    return value instanceof Character ? "#" + (int) (Character) value : value.toString().replace('\0', '0');
  }

  public static void main(String[] args) throws Exception {
    Method method = Subject.class.getDeclaredMethod("method", int.class, long.class, Object.class);
    Constructor<?> constructor = Subject.class.getDeclaredConstructors()[0];
    Method bodied = WithBodies.class.getMethod("instance", int.class);
    AnnotatedElement[] elements = {
      Subject.class, Heir.class, Tag.class, Subject.class.getDeclaredField("field"),
      Subject.class.getDeclaredField("defaults"), method, constructor, bodied
    };
    for (AnnotatedElement element : elements) System.out.println(show(element.getAnnotations()));
    System.out.println(show(method.getParameterAnnotations()));
    System.out.println(show(constructor.getParameterAnnotations()));
    System.out.println(show(bodied.getParameterAnnotations()));
    System.out.println(show(All.class.getMethod("nesteds").getDefaultValue()));
    System.out.println(Tags.class.getMethod("value").getDefaultValue() + " " + All.class.isAnnotation());
  }
}
// keep: -keep class annotations.** { *; }
// keep: -keepattributes *
