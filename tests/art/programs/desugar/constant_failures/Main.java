// A dynamic constant wraps and keeps a failure, and does not wait for the class that uses it.
// release: 11
// d8 fails: it refuses bootstrap methods of other classes.
package constant_failures;

import java.lang.invoke.MethodHandles;

class Main {
  static Object make(MethodHandles.Lookup unused, String name, Class<?> type) {
    System.out.println("resolving " + name);
    if (name.equals("exception")) throw new IllegalStateException("refused");
    if (name.equals("error")) throw new AssertionError("refused");
    return name.equals("mistyped") ? (Object) 1 : name;
  }

  static void elsewhere(Runnable action) throws InterruptedException {
    Thread thread = new Thread(action);
    thread.setDaemon(true);
    thread.start();
    thread.join(20_000);
    System.out.println(thread.isAlive() ? "deadlock" : "done");
  }

  static void attempt(Runnable action) {
    try {
      action.run();
    } catch (Error e) {
      System.out.println(e.getClass() + " " + (e.getCause() == null ? null : e.getCause().getClass()));
    }
  }

  public static void main(String[] args) {
    attempt(User::exception);
    attempt(User::exception);
    attempt(User::error);
    attempt(User::mistyped);
  }
}
