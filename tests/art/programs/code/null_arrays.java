// The verifier checks what follows a read of an array that is always null, and has only the
// instruction to tell it whether that was a boolean or a byte.
// d8 fails: it reads the booleans as bytes, and the verifier rejects its code.
package null_arrays;

class Main {
  static boolean flag;
  static byte small;

  static boolean booleans(boolean other) {
    boolean[] none = null;
    flag = none[0];
    none[1] &= other;
    return none[2] ^ other;
  }

  static boolean cast(boolean[] real, int n) {
    return real[0] &= ((boolean[]) null)[0] |= n < 0;
  }

  static boolean nested() {
    boolean[][] none = null;
    return flag = none[0][0];
  }

  static byte bytes(byte other) {
    byte[] none = null;
    small = flag ? none[0] : other;
    none[1] = other;
    none[2] += other;
    return none[3];
  }

  public static void main(String[] args) {
    Runnable[] reads = {
      () -> booleans(true), () -> cast(new boolean[1], 1), Main::nested, () -> bytes((byte) -3)
    };
    for (Runnable read : reads) {
      try {
        read.run();
      } catch (NullPointerException e) {
        System.out.println("null");
      }
    }
  }
}
