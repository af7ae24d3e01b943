// The JVM narrows an int that is returned as a smaller type, or stored as a boolean.
// release: 8
// no dex: Main\.alreadyNarrow:.*\n(?:\w{6}: .*\n)*?.*and-int/lit8
// d8 fails: it does not narrow
package narrow_values;

import java.util.Arrays;

class Main {
  static boolean alreadyNarrow(boolean[] flags, boolean flag, Object value) {
    flags[0] = flag ^ flags[1];
    return flag ? value instanceof String : flags[0] | !flag;
  }

  public static void main(String[] args) {
    for (int value : new int[] {0, 1, 2, 3, 127, 128, 256, -1, 40000, 0x12345678}) {
      System.out.println(Arrays.toString(Narrow.all(value)) + Narrow.stored(value) + Narrow.inArray(value));
    }
    System.out.println(alreadyNarrow(new boolean[2], true, ""));
  }
}
