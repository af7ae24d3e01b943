// Methods without branches, which are compiled without the IR, compute and throw as on the JVM.
// The first line of a release build's table begins with the method, before anything can throw.
// dex if release: 'lateFailure'(?:(?!positions)[\s\S])*positions +:\s+0x0000 line=45\s
package passing_values;

import java.util.function.Function;

class Main {
  static class Base {
    static long total = 5L << 40;
    final String name;
    byte small = -3;
    char letter = 'x';
    double real = 0.25;
    Object held;

    Base(String name) {
      this.name = name;
    }

    Object self() {
      return this;
    }
  }

  static class Derived extends Base implements Function<String, Integer> {
    Derived(long unused, String name) {
      super(name);
    }

    @Override
    Derived self() {
      return (Derived) super.self();
    }

    @Override
    public Integer apply(String text) {
      return text.length();
    }
  }

  static String lateFailure(Base base) {
    int first = 1000;
    long second = 1L << 50;
    return join(first, second, base.name);
  }

  static String join(int first, long second, Object third) {
    return String.valueOf(first).concat(Long.toString(second)).concat(String.valueOf(third));
  }

  static String reordered(Object third, long second, int first) {
    return join(first, second, third);
  }

  static String manyRegisters(long a, long b, double c, int d, Base e) {
    return five(b, a, c, d, e);
  }

  static String five(long a, long b, double c, int d, Base e) {
    return a + " " + b + " " + c + " " + d + " " + e.name;
  }

  static double stored(Base base, double value) {
    return base.real = value;
  }

  static void copy(Base from, Base to) {
    to.small = from.small;
    to.letter = from.letter;
    to.held = from;
    Base.total = Base.total;
  }

  static Object castTwice(Object value) {
    ((Base) value).held = value;
    return ((Derived) value).self();
  }

  static String throughNull() {
    return ((Base) null).name;
  }

  static void raise(String message) {
    throw new IllegalStateException(message);
  }

  static void report(Runnable action) {
    try {
      action.run();
      System.out.println("returned");
    } catch (RuntimeException e) {
      System.out.println(e.getClass().getName() + " " + e.getStackTrace()[0].getLineNumber());
    }
  }

  public static void main(String[] args) {
    Derived derived = new Derived(7, "derived");
    Base base = new Base("base");
    Function<String, Integer> bridged = derived;
    System.out.println(bridged.apply("four") + " " + (((Base) derived).self() == derived));
    System.out.println(lateFailure(base) + " " + reordered("c", -2, 1));
    System.out.println(manyRegisters(1, -1L << 35, 2.5, 4, derived));
    System.out.println(stored(base, -0.0) + " " + base.real);
    base.small = 100;
    copy(base, derived);
    System.out.println(derived.small + " " + derived.letter + " " + Base.total);
    report(() -> lateFailure(null));
    report(() -> copy(base, null));
    report(() -> castTwice(derived));
    report(() -> castTwice(base));
    report(() -> castTwice("text"));
    report(() -> throughNull());
    report(() -> raise("message"));
  }
}
// keep: -dontobfuscate -dontoptimize -keepattributes SourceFile,LineNumberTable
