// What release builds shorten, beside the near misses that must stay as they are.
// release: 8
// dex if release: filled-new-array.*\[Ljava/lang/String;
// dex if release: filled-new-array/range.*\[Ljava/lang/String;
// dex if release api>=24: filled-new-array.*\[Ljava/lang/Object;
// dex if release: StringBuilder;\.<init>:\(Ljava/lang/String;\)V
package shortening;

import java.util.Arrays;
import java.util.Objects;

class Base {
  int inherited;
}

class Initialiser {
  static int value = Main.shared++;
}

class Late {
  static {
    Main.shared += 10;
  }
}

class Main extends Base {
  static int shared;
  int count;
  long wide;
  byte narrow;
  Object reference;
  byte[] bytes;
  volatile boolean stop;

  static class Sub extends Main {}

  static void show(Object... values) {
    System.out.println(Arrays.deepToString(values));
  }

  int bump() {
    return ++count;
  }

  void fields(Main alias, Sub sub) {
    int first = count;
    alias.count = first + 1;
    int afterAlias = count;
    sub.count = 40;
    int afterSub = count;
    bump();
    int afterCall = count;
    count = 7;
    wide = 1L << 40;
    narrow = (byte) afterCall;
    reference = null;
    int all = count + (int) (wide >> 38) + narrow + (reference instanceof String ? 100 : 0);
    show(first, afterAlias, afterSub, afterCall, all);
  }

  static void statics() {
    int before = shared;
    int other = Initialiser.value;
    int after = shared;
    Object made = new Late();
    show(before, other, after, shared, made != null);
  }

  int merges(boolean write, int rounds) {
    int sum = count;
    if (write) count = 3;
    sum += count;
    for (int i = 0; i < rounds; i++) {
      sum += count;
      count++;
    }
    return sum + count;
  }

  int waits() throws InterruptedException {
    Thread stopper = new Thread(() -> {
      count = 99;
      stop = true;
    });
    stopper.start();
    int seen = count & 0;
    while (!stop) {}
    return seen + count;
  }

  int nullField() {
    bytes = null;
    try {
      return bytes[0];
    } catch (NullPointerException e) {
      return -1;
    }
  }

  static int elements(int[] a, int[] b, int i) {
    int first = a[i];
    b[i] = first + 1;
    return first * 100 + a[i] + a[i] + a.length * a.length;
  }

  static int handlers(int a, int b) {
    int result = 0;
    try {
      result = a / b;
      result += a / b;
    } catch (ArithmeticException e) {
      try {
        result = a / b;
      } catch (ArithmeticException again) {
        result = -2;
      }
    }
    return result;
  }

  static String casts(Object value) {
    CharSequence text = (CharSequence) value;
    Comparable<?> comparable = (Comparable<?>) value;
    String string = (String) value;
    return text.length() + " " + ((String) value).trim() + string.length() + value.hashCode()
        + (comparable == value);
  }

  static String castsApart(Object value) {
    if (value instanceof int[]) return "ints " + ((int[]) value).length + (value == null);
    try {
      return ((Integer) value).intValue() + " " + value;
    } catch (ClassCastException e) {
      return ((String) value).length() + " " + value;
    }
  }

  static int castsLock(Object lock) {
    synchronized (lock) {
      return ((String) lock).length() + lock.hashCode();
    }
  }

  static String next(String name) {
    System.out.print(name);
    return name;
  }

  static void arrays(int n) {
    show(new int[] {n, 2, n}, new int[] {1, 2, 3, 4, 5}, new int[] {n, n, n, n, n, n, n + 1});
    show(new String[] {next("a"), null, "c"}, new String[] {"1", "2", "3", "4", "5", "6", "1"});
    show(new String[][] {{"x"}, {"y", n > 0 ? "p" : "q"}}, new Number[] {1, 2L});
    Object[] cycle = new Object[1];
    cycle[0] = cycle;
    int[] reads = new int[2];
    reads[0] = n;
    reads[1] = reads[0] + reads[1];
    int[] backwards = new int[2];
    backwards[1] = 1;
    backwards[0] = 2;
    show(cycle[0] == cycle, reads, backwards);
  }

  static void wrongElement(Object value) {
    Object[] strings = new String[1];
    strings[0] = value;
  }

  static void builders(StringBuilder missing) {
    StringBuilder kept = new StringBuilder().append("four");
    show(kept.capacity(), Objects.requireNonNull(kept).append(1) == kept);
    show(new StringBuilder().append("a").append(kept).toString());
    try {
      missing.append("x").append("y");
    } catch (NullPointerException e) {
      show("no builder");
    }
  }

  static boolean not(boolean b) {
    return !b;
  }

  static void choices(boolean b, int n, Object o) {
    float tiny = b ? Float.MIN_VALUE : 0f;
    int bit = b ? 1 : 0;
    int flipped = o instanceof String ? 0 : 1;
    int notBoolean = n != 0 ? 1 : 0;
    int twice = b ? 2 : 0;
    boolean both = b && n > 1;
    if (both) n += 10;
    boolean kept = b || n > 1;
    if (kept) n += 100;
    show(tiny + 0f, bit, flipped, notBoolean, twice, kept, n, not(b));
  }

  public static void main(String[] args) throws Exception {
    Sub sub = new Sub();
    sub.fields(sub, sub);
    new Main().fields(new Main(), sub);
    statics();
    show(new Main().merges(true, 3), new Main().merges(false, 0), new Main().waits());
    int[] numbers = {5, 6};
    show(sub.nullField(), elements(numbers, numbers, 1), elements(numbers, new int[2], 0));
    show(handlers(6, 2), handlers(6, 0), casts(" s "), castsLock("lock"));
    show(castsApart(new int[3]), castsApart(4), castsApart("five"));
    arrays(1);
    try {
      wrongElement(1);
    } catch (ArrayStoreException e) {
      show("wrong element");
    }
    builders(null);
    for (int i = 0; i < 6; i++) choices(i % 2 == 0, i / 2, i > 2 ? "s" : null);
  }
}
