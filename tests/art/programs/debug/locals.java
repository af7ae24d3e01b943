// Locals and lines for a debugger, which `run debugger` plays at each call of stop().
package locals;

import java.util.*;

class Main {
  static void stop() {}

  Main(long wide, String text) {
    int inConstructor = text.length();
    stop();
  }

  static int neverRead(int parameter, double unused) {
    int constant = 5;
    long wide = 1L << 40;
    Object none = null;
    float zero = 0;
    boolean flag = true;
    stop();
    constant = 6;
    parameter = 7;
    stop();
    return 0;
  }

  void copiesAndScopes(List<String> generic, char letter) {
    int a = letter;
    int b = a;
    stop();
    a++;
    {
      double inner = 0.5;
      stop();
    }
    {
      String sameSlot = "text";
      Map<String, int[]> map = new HashMap<>();
      stop();
    }
    int late;
    stop();
    if (a > b) {
      late = 1;
      stop();
    } else {
      stop();
      late = 2;
    }
    stop();
  }

  static synchronized long loopsAndHandlers(int[] values) {
    long total = 0;
    int previous = -1;
    for (int value : values) {
      byte small = (byte) value;
      try {
        previous = value;
        total += 12 / value;
        stop();
      } catch (ArithmeticException e) {
        stop();
        continue;
      } finally {
        short last = 3;
        stop();
      }
      switch (value) {
        case 1:
          int inCase = 10;
          stop();
          break;
        default:
          stop();
      }
    }
    stop();
    return total;
  }

  public static void main(String[] args) {
    neverRead(1, 2);
    new Main(3, "four").copiesAndScopes(new ArrayList<>(), 'x');
    System.out.println(loopsAndHandlers(new int[] {1, 0, 300}));
  }
}
