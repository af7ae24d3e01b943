// Below API 26, a signature-polymorphic call throws, and the code around it works.
// dex if api<26: a call of java.lang.invoke.MethodHandle.invokeExact needs --min-api 26
// no dex if api<26: invoke-polymorphic
package guarded_handles;

import java.lang.invoke.*;

class Main {
  static synchronized String length(MethodHandle fast, String text, long padding) throws Throwable {
    try {
      return new String(padding + " " + (fast == null ? text.length() : (int) fast.invokeExact(text)));
    } catch (RuntimeException e) {
      return padding + " " + text.length();
    }
  }

  public static void main(String[] args) throws Throwable {
    MethodType type = MethodType.methodType(int.class);
    System.out.println(length(MethodHandles.lookup().findVirtual(String.class, "length", type), "four", 1));
    System.out.println(length(null, "one", 2));
  }
}
