package app;

public class Main {
  /** Prints what a step gives, or the kind of its failure. */
  static void step(String title, java.util.concurrent.Callable<Object> step) {
    Object result;
    try {
      result = step.call();
    } catch (Exception | LinkageError e) {
      result = e.getClass().getName();
    }
    System.out.println(title + ": " + result);
  }

  public static void main(String[] arguments) {
    Members.run();
    Types.run();
    Constructions.run();
    Stays.run();
    Versions.run();
  }
}
