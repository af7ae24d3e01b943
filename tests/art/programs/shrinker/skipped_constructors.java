// An object that is made without a constructor, as by Gson, is not taken for null.
// layout: shrunk
package skipped_constructors;

import java.lang.reflect.Field;

class Model {
  int count;
}

class Main {
  static final Class<?>[] TYPES = {Model.class};

  public static void main(String[] args) throws Exception {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object made =
        unsafe.getMethod("allocateInstance", Class.class).invoke(instance.get(null), TYPES[args.length]);
    System.out.println(made instanceof Model);
    System.out.println(++((Model) made).count);
  }
}
