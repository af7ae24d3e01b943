// Reflection with constant classes and names needs no rule.
// layout: shrunk
package followed_reflection;

import java.lang.reflect.Proxy;
import java.util.EnumSet;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

class Main {
  static class Loaded {
    static {
      System.out.println("loaded");
    }
  }

  static class Target {
    private static long total = 5;
    private volatile int count;
    int unused;

    Target() {}

    Target(int count) {
      this.count = count;
    }

    String greet(String name) {
      return "hello " + name;
    }

    static AtomicIntegerFieldUpdater<Target> updater() {
      return AtomicIntegerFieldUpdater.newUpdater(Target.class, "count");
    }
  }

  static class Target_Impl {
    @Override
    public String toString() {
      return "generated";
    }
  }

  interface Service {
    String fetch() throws java.io.IOException;
  }

  enum Level {
    LOW,
    HIGH
  }

  public static void main(String[] args) throws Exception {
    Class.forName("followed_reflection.Main$Loaded");
    Object made = Target.class.getDeclaredConstructor(int.class).newInstance(3);
    System.out.println(Target.class.getDeclaredMethod("greet", String.class).invoke(made, "you"));
    java.lang.reflect.Field total = Target.class.getDeclaredField("total");
    total.setAccessible(true);
    System.out.println(total.get(null) + " " + Target.updater().incrementAndGet((Target) made));
    Class<?> generated = Class.forName(Target.class.getName() + "_Impl");
    System.out.println(generated.getDeclaredConstructor().newInstance());
    System.out.println(EnumSet.allOf(Level.class) + " " + Level.valueOf("HIGH").ordinal());
    Object proxy =
        Proxy.newProxyInstance(
            Main.class.getClassLoader(),
            new Class<?>[] {Service.class},
            (self, method, arguments) -> {
              throw new java.io.IOException(method.getName());
            });
    try {
      ((Service) proxy).fetch();
    } catch (java.io.IOException e) {
      System.out.println(e.getMessage());
    }
  }
}
