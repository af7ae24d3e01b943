package runtime_bugs;

// Code of the shapes that old releases of ART get wrong. tools/CodeChecker finds the forbidden
// forms in any program; these lines find what must have been added.
// dex if api<24: Main\.fused:.*\n(?:\w{6}: .*\n)*?.*Long;\.signum.*\n.*mul-long
// dex if api<24: Main\.fusedUnderLock:.*\n(?:\w{6}: .*\n)*?.*Long;\.signum.*\n.*mul-long
// no dex if api>=24: Main\.fused:.*\n(?:\w{6}: .*\n)*?.*Long;\.signum
// dex if api<24: Main\.branching:.*\n(?:\w{6}: .*\n)* +catches +: 1
// dex if api>=24: Main\.branching:.*\n(?:\w{6}: .*\n)* +catches +: \(none\)
// dex if release api<23: registers +: 7\n +ins +: 6\n.*\n.*\n.*runtime_bugs\.Main\$Point\.<init>:\(DDL
// dex if release api>=23: registers +: 6\n +ins +: 6\n.*\n.*\n.*runtime_bugs\.Main\$Point\.<init>:\(DDL
// dex if release api<23: Main\.retry:.*\n(?:\w{6}: .*\n)*?.*: nop
// dex if api<29: Main\.either:.*\n(?:(?:\w{6}: .*\n)*?.*move-exception.*\n){2}
// no dex: Main\.positive:.*\n(?:\w{6}: .*\n)*?.*cmp[lg]-float.*\n.*: const
// no dex: Main\.nothing:.*\n(?:\w{6}: .*\n)*?.*instance-of
// d8 fails: the patterns describe dexlab's code
class Main {
  static class Base {
    final double sum;

    Base(double x, double y, Object label) {
      sum = x + y + label.toString().length();
    }
  }

  static class Point extends Base {
    Point(double x, double y, Object label) {
      super(x, y, label);
    }
  }

  static long fused(long a, long b, long c, boolean plain) {
    if (plain) {
      return a;
    }
    return a * b + c;
  }

  static int branching(int n) {
    if (n <= 0) {
      return 1;
    }
    return branching(n - 1) + branching(n - 2) + branching(n - 3) + branching(n - 4) + branching(n - 5);
  }

  static int attempts;

  static synchronized long fusedUnderLock(long a, long b, long c, boolean plain) {
    if (plain) {
      return a;
    }
    return a * b + c;
  }

  interface Shape {}

  static class Circle implements Shape {}

  static class Square implements Shape {}

  static Shape[] shapes;

  // Only the field's type tells the verifier that both arrays are of shapes.
  static Shape[] storedThenLoaded(boolean round) {
    Shape[] result;
    if (round) {
      shapes = new Circle[1];
      result = shapes;
    } else {
      shapes = new Square[2];
      result = shapes;
    }
    return result;
  }

  static int retry(int[] values) {
    while (attempts++ < 5) {
      try {
        return values[4 - attempts];
      } catch (RuntimeException ignored) {
        // Straight back to the loop's header.
      }
    }
    return -1;
  }

  static String either(Object value) {
    try {
      return ((String) value).trim();
    } catch (ClassCastException | NullPointerException e) {
      return e.getClass().getName();
    }
  }

  static int positive(float value) {
    return value > 0 ? 7 : 70;
  }

  static boolean nothing() {
    Object value = null;
    return value instanceof String;
  }

  static long widths(long[] values, int index, long a, long b) {
    long sum = values[index];
    int low = (int) a;
    return (sum + a) * b - (low ^ b);
  }

  static int describe(Comparable<String> value) {
    return value.getClass().getName().length() + value.hashCode();
  }

  public static void main(String[] args) {
    System.out.println(new Point(1, 2, "abc").sum);
    System.out.println(fused(3, 1L << 40, 5, false) + " " + fused(3, 4, 5, true));
    System.out.println(branching(9));
    System.out.println(fusedUnderLock(1L << 33, 3, 4, false));
    System.out.println(storedThenLoaded(true).length + " " + storedThenLoaded(false).length);
    System.out.println(retry(new int[] {10, 20}) + " " + attempts);
    System.out.println(either(" a ") + either(1) + either(null));
    System.out.println(positive(1) + " " + positive(Float.NaN) + " " + nothing());
    System.out.println(widths(new long[] {1L << 33}, 0, -5, 1L << 31));
    System.out.println(describe("a"));
  }
}
