// Each variant is: name | the compiler's flags | the JVM's flags with the same effect.
// variant: default | | -da
// variant: enabled | --force-enable-assertions | -ea
// variant: disabled | --force-da | -da
// variant: passthrough | --force-passthrough-assertions | -da
// variant: package | --force-ea:assertions.inner... | -ea:assertions.inner...
// variant: class | --force-enable-assertions:assertions.Other | -ea:assertions.Other
// variant: except | --force-ea --force-disable-assertions:assertions.inner... | -ea -da:assertions.inner...
// variant: handler | --force-assertions-handler:assertions.Main.handle | -ea -Dhandled=true
// dex if passthrough: desiredAssertionStatus
// no dex if default: desiredAssertionStatus
package assertions;

import assertions.inner.Scoped;

public class Main {
  public static boolean fails(String where) {
    System.out.println("evaluated in " + where);
    return false;
  }

  public static void handle(Throwable error) {
    System.out.println("handled " + error.getMessage());
  }

  static void check(int number) {
    assert number > 0 : "never";
    assert fails("main") : number;
  }

  public static void main(String[] args) {
    Runnable lambda = () -> { assert fails("lambda") : "message"; };
    for (Runnable check : new Runnable[] {() -> check(5), lambda, Other::check, Scoped::check}) {
      try {
        check.run();
      } catch (AssertionError e) {
        // The JVM has no handlers, so it is told to act as one.
        if (Boolean.getBoolean("handled")) handle(e);
        else System.out.println("thrown " + e.getMessage());
      }
    }
    System.out.println("end");
  }
}

class Other {
  static void check() { assert Main.fails("other"); }
}
