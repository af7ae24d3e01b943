// Interfaces are initialised when, and only when, the JVM initialises them.
// d8 fails: below API 24, it does not initialise interfaces along with classes.
package interface_initialisation;

import interface_initialisation.other.Visible;

public class Main {
  public static String note(String text) {
    System.out.println(text);
    return text;
  }

  interface Top { String TOP = note("Top"); default void top() {} }
  interface Plain extends Top { String PLAIN = note("Plain"); void plain(); }
  interface Left extends Plain { long LEFT = note("Left").length(); default void plain() {} }
  interface Right extends Top { String RIGHT = note("Right"); default void right() {} }
  interface OnlyStatic { String VALUE = note("OnlyStatic"); static void call() { note("call"); } }
  interface ForBase { String VALUE = note("ForBase"); default void base() {} }
  interface Task { String VALUE = note("Task"); void run(); default void twice() { run(); run(); } }

  static class Base implements ForBase { static { note("Base"); } }
  static class Both extends Base implements Right, OnlyStatic, Left { static { note("Both"); } }
  static class Far implements Visible { static void touch() {} }

  interface Failing {
    int VALUE = Integer.parseInt("none");
    static void call() {}
  }

  static volatile boolean isDone;

  /** A static method waits, even after the initialising thread has called one. */
  interface Slow {
    Thread WAITER = start();

    static boolean sawEnd() { return isDone; }

    static Thread start() {
      Thread thread = new Waiter();
      thread.start();
      try {
        thread.join(100);
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      isDone = true;
      return thread;
    }
  }

  static class Waiter extends Thread {
    @Override public void run() { note("waited " + Slow.sawEnd()); }
  }

  public static void main(String[] args) throws InterruptedException {
    note("start");
    new Both();
    OnlyStatic.call();
    Task task = () -> {};
    note("made a lambda");
    task.twice();
    Far.touch();
    for (int i = 0; i < 2; i++) {
      try {
        Failing.call();
      } catch (LinkageError e) {
        note(e.getClass().getName());
      }
    }
    Slow.sawEnd();
    Slow.WAITER.join();
  }
}
