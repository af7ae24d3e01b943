// Objects that are uninitialised across branches, and the order of class initialisation.
// release: 8
package construction;

class Main {
  static int say(String text) {
    System.out.println(text);
    return text.length();
  }

  static class Base {
    final String text;

    Base(Object first, long second) {
      text = first + "/" + second + "/" + describe();
    }

    String describe() { return "base"; }

    @Override public String toString() { return text; }
  }

  static class Derived extends Base {
    int zeroed = 0;

    Derived(boolean pick) {
      this(pick ? new Base(pick ? "a" : null, 1) : new Derived(null, 2.0, 3.0), pick ? 4 : 5, 6);
    }

    Derived(Object o, double a, double b) { this(a, b, o); }

    Derived(double a, double b, Object o) { super(o, a < b ? (long) a : (long) b); }

    @Override String describe() { return "derived" + (zeroed = 9); }
  }

  class Inner extends Base {
    Inner() { super("inner", 0); }

    @Override String describe() { return name; }
  }

  static class Noisy {
    static int value = say("Noisy initialised");

    Noisy(int unused) {}
  }

  static class Unused { static int value = say("Unused initialised"); }

  static class Discarded { static { say("Discarded initialised"); } }

  static class Broken { static int value = 1 / (say("Broken initialised") - 18); }

  static class Early {
    static int before = Early.read();
    static int late = 5;
    static String text = "first";
    static int twice = 1;
    static final long COMPUTED;

    static int read() { return late + (text == null ? 100 : 200); }

    static {
      twice = twice + 1;
      text = "second";
      COMPUTED = 7;
    }
  }

  String name = "outer";

  static String strings(boolean pick, char[] chars) {
    String made = new String(pick ? chars : new char[] {'n', 'o'}, pick ? 1 : 0, 2);
    String alias = made;
    for (int i = 0; i < 2; i++) made = new String(i == 0 ? made + "!" : made + "?");
    return alias + made + (alias == made);
  }

  public static void main(String[] args) {
    Derived derived = new Derived(true);
    System.out.println(derived + " " + derived.zeroed + " " + new Derived(false));
    System.out.println(new Main().new Inner());
    new Noisy(say("argument"));
    int ignored = Unused.value;
    new Discarded();
    for (int i = 0; i < 2; i++) {
      try {
        ignored = Broken.value;
      } catch (LinkageError e) {
        System.out.println(e.getClass().getName());
      }
    }
    System.out.println(Early.before + " " + Early.late + Early.text + Early.twice + Early.COMPUTED);
    System.out.println(strings(true, "abc".toCharArray()) + " " + strings(false, null));
    try {
      new Base(new StringBuilder(args.length == 0 ? null : "x"), 0);
    } catch (NullPointerException e) {
      System.out.println("abandoned");
    }
  }
}
