// Private methods of one name in a class and its subclass must not come to override.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass widen |
// no dex if shrunk on: 'hidden[^']*'\n.*\n.*PRIVATE
// dex if shrunk off: 'hidden[^']*'\n.*\n.*PRIVATE
package widening;

class Main {
  static class Upper {
    private String name() {
      return "upper".repeat(2);
    }

    private synchronized String hidden() {
      return name();
    }
  }

  static class Lower extends Upper {
    private String name() {
      return "lower".repeat(2);
    }
  }

  public static void main(String[] args) {
    Lower lower = new Lower();
    Upper upper = lower;
    System.out.println(upper.hidden() + upper.name() + lower.name());
  }
}
