package dexlab.tools;

/** Prints the locals that Debugger finds. Narrow types arrive as int. */
public final class Probe {
  public static void show(int value) {
    System.out.println(value);
  }

  public static void show(long value) {
    System.out.println(value + "L");
  }

  public static void show(float value) {
    System.out.println(Float.floatToIntBits(value) + "F");
  }

  public static void show(double value) {
    System.out.println(Double.doubleToLongBits(value) + "D");
  }

  public static void show(Object value) {
    System.out.println(value == null || value instanceof String ? value : value.getClass());
  }
}
