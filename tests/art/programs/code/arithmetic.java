// Every operator and conversion on edge values, with variable and literal operands.
// release: 8
package arithmetic;

class Main {
  static final int[] INTS = {
    0, 1, -1, 2, 7, -8, 31, 32, 33, 127, 128, -129, 32767, 65536, 0x7fffffff, 0x80000000
  };
  static final long[] LONGS = {
    0, 1, -1, 63, 64, 0x7fffffffL, 0x80000000L, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE
  };
  static final double[] REALS = {
    0.0, -0.0, 1, -1.5, 0.1, 3e9, -3e9, 1e19, 1e300, 4.9e-324, 1 / 0.0, -1 / 0.0, 0 / 0.0
  };
  static long hash;

  static void mix(long value) {
    hash = (hash ^ value) * 0x100000001b3L + 1;
  }

  static void real(double value) {
    mix(Double.doubleToLongBits(value));
  }

  static void test(boolean value) {
    mix(value ? 1 : 0);
  }

  static void report(String what) {
    System.out.println(what + " " + hash);
    hash = 0;
  }

  static void ints(int a, int b) {
    mix(a + b); mix(a - b); mix(a * b); mix(a & b); mix(a | b); mix(a ^ b);
    mix(a << b); mix(a >> b); mix(a >>> b);
    test(a < b); test(a <= b); test(a > b); test(a >= b); test(a == b); test(a != b);
    try { mix(a / b); } catch (ArithmeticException e) { mix(11); }
    try { mix(a % b); } catch (ArithmeticException e) { mix(12); }
  }

  static void literals(int a) {
    mix(a + 127); mix(a + 128); mix(a - 128); mix(a - 129); mix(a - -128); mix(a + 32767);
    mix(a - 32768); mix(a - -32768); mix(a + 32768); mix(a - 0x80000000);
    mix(5 - a); mix(-200 - a); mix(40000 - a); mix(0 - a); mix(3 * a); mix(a * -1); mix(a * 0);
    mix(a / 1); mix(a / -1); mix(a / 2); mix(a / 300); mix(a % 1); mix(a % -1); mix(a % 4);
    mix(a & 0xff); mix(a & 0xffff); mix(a & -1); mix(a | 0); mix(a | -32768); mix(a ^ -1);
    mix(a << 0); mix(a << 32); mix(a << 33); mix(a >> -1); mix(a >>> 200); mix(1 << a); mix(-8 >> a);
    mix(-a); mix(~a); mix((byte) a); mix((short) a); mix((char) a); mix((byte) (char) a);
    real((float) a); real(a);
    test(a < 0); test(a <= 0); test(a > 0); test(a >= 0); test(0 < a); test(0 >= a); test(0 == a);
    try { mix(a / 0); } catch (ArithmeticException e) { mix(13); }
    try { mix(100 / a); } catch (ArithmeticException e) { mix(14); }
    try { int unused = 1 % a; } catch (ArithmeticException e) { mix(15); }
    a += 127; a -= 128; a += 32767; a -= 32768; a += 100000;
    mix(a++ + ++a);
  }

  static void longs(long a, long b) {
    mix(a + b); mix(a - b); mix(a * b); mix(a & b); mix(a | b); mix(a ^ b); mix(-a); mix(~a);
    mix(a << b); mix(a >> b); mix(a >>> b); mix(a << 64); mix(a >> 33); mix(a >>> -1);
    mix((int) a); real((float) a); real(a); mix((long) (int) b);
    test(a < b); test(a <= b); test(a > b); test(a >= b); test(a == b); test(a != 0);
    try { mix(a / b); } catch (ArithmeticException e) { mix(16); }
    try { long unused = a % b; } catch (ArithmeticException e) { mix(17); }
  }

  static void floats(float a, float b) {
    real(a + b); real(a - b); real(a * b); real(a / b); real(a % b); real(-a);
    real(a + 0f); real(0f - a); real(a * 0f); real(a - a);
    mix((int) a); mix((long) a); mix((byte) a); mix((char) a);
    test(a < b); test(a <= b); test(a > b); test(a >= b); test(a == b); test(a != a);
    test(!(a < b)); test(!(a >= b));
  }

  static void doubles(double a, double b) {
    real(a + b); real(a - b); real(a * b); real(a / b); real(a % b); real(-a); real((float) a);
    real(a + 0.0); real(0.0 - a); real(a * 0.0); real(a / a);
    mix((int) a); mix((long) a); mix((short) a);
    test(a < b); test(a <= b); test(a > b); test(a >= b); test(a == b); test(a == a);
    test(!(a > b)); test(!(a <= b));
  }

  /** javac does not fold locals, so these reach the compiler's own constant folder. */
  static void folded() {
    int min = Integer.MIN_VALUE, minus = -1, far = 35;
    long longMin = Long.MIN_VALUE, longMinus = -1;
    double nan = Double.NaN, huge = 1e30, zero = 0;
    float floatNan = Float.NaN, odd = 16777217;
    mix(min / minus); mix(min % minus); mix(-min); mix(min - 1); mix(min * minus);
    mix(longMin / longMinus); mix(longMin % longMinus); mix(-longMin);
    mix(minus << far); mix(minus >>> far); mix(longMinus >>> far); mix(longMinus << minus);
    mix((int) nan); mix((long) nan); mix((int) huge); mix((long) -huge); mix((int) floatNan);
    mix((char) minus); mix((int) longMin); real(odd + 1); real(-zero); real(-huge % 7);
    test(nan < huge); test(nan > huge); test(nan == nan); test(zero == -zero); test(floatNan <= 0);
  }

  public static void main(String[] args) {
    for (int a : INTS) for (int b : INTS) ints(a, b);
    report("int");
    for (int a : INTS) literals(a);
    report("literals");
    for (long a : LONGS) for (long b : LONGS) longs(a, b);
    report("long");
    for (double a : REALS) for (double b : REALS) floats((float) a, (float) b);
    report("float");
    for (double a : REALS) for (double b : REALS) doubles(a, b);
    report("double");
    folded();
    report("folded");
  }
}
