// Signature-polymorphic calls, which devices have from API 26.
// min-api: 26
package method_handles;

import java.lang.invoke.*;

class Main {
  static long sum(int a, long b, double c, Object d, long e) { return a + b + (long) c + e; }

  public static void main(String[] args) throws Throwable {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle length = lookup.findVirtual(String.class, "length", MethodType.methodType(int.class));
    MethodHandle sum = lookup.findStatic(Main.class, "sum",
        MethodType.methodType(long.class, int.class, long.class, double.class, Object.class, long.class));
    System.out.println((int) length.invokeExact("four") + " " + length.invoke((Object) "one"));
    System.out.println((long) sum.invokeExact(1, 1L << 40, 2.5, (Object) null, 4L));
  }
}
