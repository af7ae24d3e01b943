// MatchException can be caught and tested for, and a switch does not wait for its class.
// release: 21
// d8 fails: it throws RuntimeException.
package match_failures;

class Main {
  record Box(Object content) {
    @Override public Object content() { throw new IllegalStateException("accessor"); }
  }

  enum Colour { RED, GREEN }

  static class Early implements Runnable {
    static {
      Thread thread = new Thread(new Early());
      thread.setDaemon(true);
      thread.start();
      try {
        thread.join(20_000);
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      System.out.println(thread.isAlive() ? "deadlock" : "done");
    }

    @Override public void run() {
      for (Object value : new Object[] {"text", 1, 2, Colour.GREEN, null, this}) {
        System.out.println(new StringBuilder(switch (value) {
          case null -> "null";
          case String text -> text;
          case Integer number when number > 1 -> "large";
          case Colour colour -> colour.name();
          default -> "other";
        }));
      }
    }
  }

  static class Thrower {
    static boolean matches(Object value) { return value instanceof Box(String text); }
  }

  public static void main(String[] args) {
    try {
      Thrower.matches(new Box("a"));
    } catch (MatchException e) {
      System.out.println(e.getClass().getName() + " " + e.getCause().getMessage());
    }
    try {
      try {
        throw new IllegalArgumentException();
      } catch (MatchException e) {
        System.out.println("caught too much");
      }
    } catch (RuntimeException e) {
      System.out.println(e instanceof MatchException);
    }
    MatchException made = new MatchException("message", null);
    System.out.println(made + " " + (made.getClass() == MatchException.class));
    new Early();
  }
}
