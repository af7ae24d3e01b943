// In a class with @ReachabilitySensitive, a local keeps its object alive after its last use. The JVM
// knows nothing of the annotation, so only ART's answers count.
// javac: -g:none
// d8 fails: it needs the table of locals for this
package reachability;

import dalvik.annotation.optimization.ReachabilitySensitive;
import java.lang.ref.WeakReference;

class Main {
  static final boolean IS_ART = System.getProperty("java.vm.name").equals("Dalvik");

  static boolean survives(WeakReference<?> reference) {
    Runtime.getRuntime().gc();
    return !IS_ART || reference.get() != null;
  }

  static class Handle {
    @ReachabilitySensitive long address = 1;

    static boolean local() {
      Handle handle = new Handle();
      WeakReference<Handle> reference = new WeakReference<>(handle);
      long address = handle.address;
      return survives(reference) && address == 1;
    }

    static boolean neverRead(boolean twice) {
      Object other = null;
      Handle handle;
      WeakReference<Handle> reference = new WeakReference<>(handle = new Handle());
      for (int i = 0; i < (twice ? 2 : 1); i++) {
        other = new int[] {i, i + 1, i + 2, i + 3};
      }
      return survives(reference) && other != null;
    }
  }

  static class ByMethod {
    @ReachabilitySensitive
    void use() {}

    static boolean local() {
      ByMethod value = new ByMethod();
      return survives(new WeakReference<>(value));
    }
  }

  public static void main(String[] args) {
    System.out.println(Handle.local() + " " + Handle.neverRead(true) + " " + ByMethod.local());
  }
}
