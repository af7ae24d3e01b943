// Names and modifiers from the MethodParameters attribute.
// release: 8
// javac: -parameters
// min-api: 26
package parameter_names;

import java.lang.reflect.*;

class Main {
  class Inner { Inner(final long wide) {} }

  enum Choice { ONLY }

  interface Contract { void call(String withoutCode); }

  static void method(int first, final double second, String... rest) {}

  static void show(Executable executable) {
    for (Parameter p : executable.getParameters()) {
      System.out.println(p.getName() + " " + p.isNamePresent() + " " + p.getModifiers());
    }
  }

  public static void main(String[] args) throws Exception {
    show(Main.class.getDeclaredMethod("method", int.class, double.class, String[].class));
    show(Inner.class.getDeclaredConstructors()[0]);
    show(Choice.class.getMethod("valueOf", String.class));
    show(Contract.class.getMethod("call", String.class));
  }
}
// keep: -keep class parameter_names.** { *; }
// keep: -keepattributes *
