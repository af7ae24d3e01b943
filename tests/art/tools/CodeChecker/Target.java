package dexlab.tools;

import java.lang.reflect.Modifier;
import java.util.Map;
import org.jf.dexlib2.iface.ClassDef;

/** What the code was compiled for, and the classes that it defines, by descriptor. */
record Target(boolean isDebug, int api, Map<String, ClassDef> classes) {
  static final String OBJECT = "Ljava/lang/Object;";

  boolean isBelow(int level) {
    return api < level;
  }

  /** Whether the code or the JDK defines it as an interface. */
  boolean isInterface(String type) {
    if (classes.containsKey(type)) {
      return Modifier.isInterface(classes.get(type).getAccessFlags());
    }
    try {
      String name = type.substring(1, type.length() - 1).replace('/', '.');
      return Class.forName(name, false, null).isInterface();
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** Whether both are classes of the code, and no object can be of both. */
  boolean areUnrelated(String a, String b) {
    return classes.containsKey(a)
        && classes.containsKey(b)
        && !isInterface(a)
        && !isInterface(b)
        && !mayExtend(a, b)
        && !mayExtend(b, a);
  }

  private boolean mayExtend(String type, String superclass) {
    String next = type;
    while (classes.containsKey(next) && !next.equals(superclass)) {
      next = classes.get(next).getSuperclass();
    }
    return superclass.equals(next);
  }
}
