// Every kind of call and field, with wide and permuted arguments in range calls.
// release: 8
package calls;

class Main {
  interface Shape { long area(long scale, int a, double b, Object c); }

  abstract static class Base implements Shape {
    protected int hidden = 1;
    static String shared = "shared";

    String who() { return "base"; }

    private String secret() { return "base secret"; }

    String reveal() { return secret(); }

    static String inherited() { return "inherited"; }

    Object covariant() { return 1; }
  }

  abstract static class Middle extends Base {}

  static class Leaf extends Middle {
    int hidden = 2;

    @Override public long area(long scale, int a, double b, Object c) { return scale * a + (long) b; }

    @Override String who() { return "leaf>" + super.who() + super.hidden + hidden; }

    String secret() { return "leaf secret"; }

    @Override String covariant() { return "narrow"; }
  }

  static class Fields {
    boolean z; byte b; char c; short s; int i; long j; float f; double d; int[] a;
    static boolean sz; static byte sb; static char sc; static short ss; static int si;
    static long sj; static float sf; static double sd; static Object so;
    volatile long changing;
  }

  static String five(int a, int b, int c, int d, int e) { return "" + a + b + c + d + e; }

  static String wide(long a, int b, double c) { return a + " " + b + " " + c; }

  static String rotate(int depth, long a, int b, double c, long d, float e, String f, long g) {
    if (depth == 0) return a + " " + b + " " + c + " " + d + " " + e + " " + f + " " + g;
    return rotate(depth - 1, g, (int) e, c, a, b, f, d) + "|" + rotate(0, a, b, a, a, b, f, a);
  }

  String many(long a, long b, long c, long d, long e, long f, long g, long h, int i, Main j) {
    if (j != null) return j.many(h, g, f, e, d, c, b, a, i + 1, null) + five(i, i, 1, i, 1);
    return wide(h, i, a) + (this instanceof Main) + (b - c) + (d ^ e) + (f < g) + new int[i].length;
  }

  static long fibonacci(int n) {
    long a = 0, b = 1, c = 2;
    while (n-- > 0) {
      long t = a;
      a = b;
      b = c;
      c = t + a;
    }
    return a * 10000 + b * 100 + c;
  }

  static int lostCopy(int n) {
    int x = 0, previous;
    do {
      previous = x;
      x++;
    } while (x < n);
    return previous;
  }

  public static void main(String[] args) {
    Leaf leaf = new Leaf();
    Base base = leaf;
    Shape shape = leaf;
    System.out.println(base.who() + " " + base.reveal() + " " + leaf.secret() + base.covariant());
    System.out.println(base.area(1L << 33, 3, 2.5, null) + " " + shape.area(2, 3, 4, shape));
    System.out.println(Leaf.inherited() + Leaf.shared + shape.equals(leaf) + shape.getClass());
    System.out.println(five(1, 2, 3, 4, 5) + wide(-1, 2, 3));
    System.out.println(rotate(3, 1, 2, 3, 4, 5, "six", 7));
    System.out.println(new Main().many(1, 2, 3, 4, 5, 6, 7, 8, 9, new Main()));
    System.out.println(fibonacci(9) + " " + lostCopy(5));
    Fields x = new Fields();
    x.z = Fields.sz ^= true; x.b = Fields.sb -= 3; x.c = --Fields.sc; x.s = Fields.ss += 40000;
    x.i = Fields.si--; x.j = Fields.sj++ + x.changing--; x.f = Fields.sf += 1.5; x.d = --Fields.sd;
    Fields.so = x.a = new int[2];
    System.out.println("" + x.z + x.b + (int) x.c + x.s + x.i + x.j++ + x.f + x.d-- + x.a.length);
    int read = x.i;
    Fields alias = x;
    alias.i = 77;
    System.out.println(read + " " + x.i + " " + x.j + " " + x.d + " " + x.changing);
  }
}
// keep: -keepnames class calls.Main$Leaf
