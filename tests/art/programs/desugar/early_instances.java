// An object may be used by another thread while its class initialises, and after that has failed.
// d8 fails: its bridges and companions wait for the initialisation.
package early_instances;

import java.util.function.*;

class Main {
  /** Runs the action on another thread, and waits long enough to tell a deadlock. */
  static void elsewhere(String title, Supplier<?> action) {
    Thread thread = new Thread(() -> System.out.println(title + " " + action.get()));
    thread.setDaemon(true);
    thread.start();
    try {
      thread.join(20_000);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    if (thread.isAlive()) System.out.println(title + " deadlocks");
  }

  static class Single {
    static final Single INSTANCE = new Single();
    private long count;

    Single() {
      elsewhere("lambda", () -> ++count);
      elsewhere("private reference", this::secret);
      elsewhere("mate", new Mate());
      elsewhere("mate's reference", new Mate().reference());
    }

    private String secret() { return "secret" + count; }

    private long sum(long a, long b, long c) { return a + b + c; }

    class Mate implements Supplier<Object> {
      @Override public Object get() { return secret() + sum(count += 2, 3, 4); }

      Supplier<String> reference() { return Single.this::secret; }
    }
  }

  /** A local class keeps the lambda's body under its name, so the body needs an accessor. */
  static class WithLocalClass {
    static final Object INSTANCE = new WithLocalClass();

    WithLocalClass() { elsewhere("accessor", () -> new Object() {}.getClass().getName() + (this != null)); }
  }

  static class Base { static final Base FIRST = new Derived(); }

  static class Derived extends Base {
    private int value = 7;

    Derived() {
      elsewhere("from the superclass", () -> value);
      elsewhere("mate, from the superclass", new Supplier<Object>() {
        @Override public Object get() { return value; }
      });
    }
  }

  /** javac gives the lambdas of both classes one name, and both have the same private members. */
  static class Upper {
    static final Object LOCK = new Object();
    private String name = "upper";

    Upper() { System.out.println(((Supplier<String>) () -> name).get()); }

    private String who() { return name; }
  }

  static class Lower extends Upper {
    private String name = "lower";

    Lower() { System.out.println(((Supplier<String>) () -> name).get()); }

    private String who() { return name; }
  }

  interface Service {
    Service DEFAULT = new Implementation().start();

    static String helper() { return "helper"; }

    private String hidden() { return "hidden"; }

    default String name() { return "default"; }

    default Service start() {
      elsewhere("default method", this::name);
      elsewhere("interface's lambda", () -> hidden());
      elsewhere("interface's mate", new Supplier<Object>() {
        @Override public Object get() { return hidden(); }
      });
      return this;
    }
  }

  static class Implementation implements Service {}

  static Failing survivor;

  static class Failing {
    private int value = 3;

    static {
      survivor = new Failing();
      if (survivor != null) throw new IllegalStateException();
    }

    IntSupplier lambda() { return () -> value; }
  }

  static class Untouched {
    static { System.out.println("a null receiver initialised its class"); }
    private int value;
  }

  public static void main(String[] args) {
    System.out.println(Single.INSTANCE.count);
    WithLocalClass.INSTANCE.hashCode();
    new Derived();
    Lower lower = new Lower();
    System.out.println(((Upper) lower).who() + lower.who() + ((Upper) lower).name + lower.name);
    System.out.println(Service.helper());
    try {
      new Failing();
    } catch (ExceptionInInitializerError e) {
      System.out.println(survivor.value + " " + survivor.lambda().getAsInt());
    }
    try {
      System.out.println(((Untouched) null).value);
    } catch (NullPointerException e) {
      System.out.println("null");
    }
  }
}
// keep: -keepnames class early_instances.Main$WithLocalClass$1
