// Constants of every width, and equal bits that serve as int, float, boolean or null.
// release: 8
package constants;

class Main {
  static float floatField;
  static Object objectField;
  static boolean booleanField;

  static void show(int i, float f, Object o, boolean z, char c, byte b) {
    System.out.println(i + " " + f + " " + o + " " + z + " " + (int) c + " " + b);
  }

  static void wide(long l, double d) {
    System.out.println(l + " " + Double.doubleToRawLongBits(d));
  }

  static void ints(int... values) {
    System.out.println(java.util.Arrays.toString(values));
  }

  static void zeroesThroughLoop(int n) {
    int i = 0;
    float f = 0;
    Object o = null;
    boolean z = false;
    long l = 0;
    double d = 0;
    while (n-- > 0) {
      show(i, f, o, z, '\0', (byte) 0);
      wide(l, d);
      if (n == 2) i++;
      if (n == 1) { f++; o = "set"; z = true; l++; d++; }
    }
  }

  static void sameBitsThroughBranch(boolean first) {
    int i = first ? 0x3f800000 : 0;
    float f = first ? 1f : 0f;
    long l = first ? 0x3ff0000000000000L : 0;
    double d = first ? 1.0 : 0.0;
    show(i + 1, f + 1, first ? null : null, first, (char) 1, (byte) 1);
    wide(l + 1, d + 1);
  }

  static String nullReceivers(int which) {
    int[] ints = null;
    long[] longs = null;
    float[] floats = null;
    Object[][] objects = null;
    boolean[] booleans = null;
    RuntimeException exception = null;
    Main main = null;
    try {
      switch (which) {
        case 0: return "" + (ints[0] + 1);
        case 1: return "" + (longs[0] + 1);
        case 2: return "" + (floats[0] + 1f);
        case 3: return objects[0][0].toString();
        case 4: booleans[0] = true; return "stored";
        case 5: return "" + ints.length;
        case 6: throw exception;
        case 7: synchronized (main) { return "locked"; }
        case 8: longs[0] = 1; return "stored";
        case 9: return "" + (main instanceof Main) + (String) (Object) main + (main == null);
        default: return main.toString();
      }
    } catch (NullPointerException e) {
      return "NullPointerException";
    }
  }

  public static void main(String[] args) {
    show(0, 0f, null, false, '\0', (byte) 0);
    show(1, Float.MIN_VALUE, null, true, '\1', (byte) 1);
    show(-1, -0f, null, true, '\uffff', (byte) -1);
    floatField = 0;
    objectField = null;
    booleanField = false;
    show(0, floatField, objectField, booleanField, 'a', (byte) 'a');
    zeroesThroughLoop(4);
    sameBitsThroughBranch(true);
    sameBitsThroughBranch(false);
    ints(7, 8, -8, -9, 32767);
    ints(32768, -32768, -32769, 0x10000, 0x7fff0000, 0xffff0000, 0x80000000, 0x12345678);
    wide(32767, 2.0);
    wide(-32769, -0.0);
    wide(0x7fffffffL, Double.MIN_VALUE);
    wide(0x80000000L, Double.NaN);
    wide(-0x80000001L, 0.1);
    wide(0x7fffL << 48, Double.NEGATIVE_INFINITY);
    wide(1L << 47, Double.MAX_VALUE);
    wide(0xffffffffL, 1e-300);
    for (int i = 0; i <= 10; i++) System.out.println(nullReceivers(i));
    for (char c : "\0\u007f\u0080\u07ff\u0800\uffff\ud83d\ude00\udc00\ud800".toCharArray()) {
      System.out.print((int) c + " ");
    }
    System.out.println(int[][].class.getName() + Main.class.getName() + int.class + "".length());
  }
}
