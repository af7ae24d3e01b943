// The rules say what the JVM does anyway, so that the outputs can be compared.
// layout: shrunk
// keep: -dontobfuscate
// keep: -assumenosideeffects class assuming.Main { void trace(...); }
// keep: -assumevalues class assuming.Main { boolean isDebugging() return false; }
// variant: on | |
// variant: off | --disable-pass assumptions |
// no dex if shrunk on: assuming: traced
// dex if shrunk off: assuming: traced
// no dex if shrunk on: assuming: debugging
// dex if shrunk off: assuming: debugging
package assuming;

class Main {
  static boolean isDebugging() {
    return Boolean.getBoolean("assuming.debug");
  }

  static void trace(String text) {
    System.getProperty(text);
  }

  public static void main(String[] args) {
    trace("assuming: traced");
    System.out.println(isDebugging() ? "assuming: debugging" : "quiet");
  }
}
