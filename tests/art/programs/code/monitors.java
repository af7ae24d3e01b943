// Every way out of a synchronized method or block releases its monitor. The verifier cannot tell.
// release: 8
package monitors;

import java.lang.reflect.Modifier;

class Main {
  int field;

  static void held(String where, Object... locks) {
    System.out.print(where);
    for (Object lock : locks) System.out.print(" " + Thread.holdsLock(lock));
    System.out.println();
  }

  synchronized long method(int how, int[] array, Main other) {
    held("in method", this);
    if (how == 0) return 1L << 40;
    if (how == 1) throw new IllegalStateException();
    if (how == 2) return array[0];
    if (how == 3) return other.field;
    try {
      return 1 / (how - 4);
    } catch (ArithmeticException e) {
      held("in handler", this);
      throw e;
    }
  }

  static synchronized double staticMethod(int divisor) {
    held("in static", Main.class);
    return 1 / divisor;
  }

  synchronized void empty() {}

  synchronized int onlyDivides(int divisor) {
    return 1 / divisor;
  }

  synchronized void neverReturns() {
    throw new IllegalStateException();
  }

  synchronized void loopsFromEntry(int n) {
    do {
      field++;
    } while (--n > 0);
  }

  synchronized native void nativeMethod();

  static int blocks(Object a, Object b, int how) {
    for (int i = 0; i < 2; i++) {
      synchronized (a) {
        Object old = a;
        try {
          synchronized (b) {
            synchronized (a) {
              a = b;
              if (how == 0) return i;
              if (how == 1) break;
              if (how == 2) continue;
              if (how == 3) throw new IllegalStateException();
            }
          }
        } finally {
          a = old;
          held("in finally", a, b);
        }
      }
    }
    return -1;
  }

  static void constants() {
    synchronized (Main.class) {
      synchronized ("text") {
        held("constants", Main.class, "text");
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Main main = new Main();
    Object other = new Object();
    for (int how = 0; how < 16; how++) {
      try {
        if (how < 6) System.out.println(main.method(how, null, null));
        else if (how < 11) System.out.println(blocks(main, other, how - 6));
        else if (how < 13) System.out.println(staticMethod(how - 11));
        else if (how == 13) main.onlyDivides(0);
        else if (how == 14) main.neverReturns();
        else blocks(main, null, 0);
      } catch (RuntimeException e) {
        System.out.println(e.getClass().getName());
      }
      held("after " + how, main, other, Main.class);
    }
    main.empty();
    main.loopsFromEntry(3);
    constants();
    held("at end " + main.field, main, Main.class, "text");
    System.out.println(Modifier.toString(Main.class.getDeclaredMethod("empty").getModifiers()));
  }
}
