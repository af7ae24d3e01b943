// A debug build keeps each variable in one register, so an operand that was read from a variable
// must survive a later assignment to it.
package operands;

class Main {
  static int sameOnBothPaths(boolean first, int x, int n) {
    return (first
            ? x
            : switch (n) {
              default -> {
                while (n > 0) n--;
                yield x;
              }
            })
        + (x = 5);
  }

  static long onePathFolded(long x, long y) {
    return (switch (1) {
          case 1 -> x;
          default -> y;
        })
        * (x = 7);
  }

  static String heldInAnUnnamedSlot(String s, int n) {
    try {
      return n > 1
          ? s
          : switch (n) {
            default -> {
              while (n > 0) n--;
              yield s;
            }
          };
    } finally {
      s = "changed";
    }
  }

  public static void main(String[] args) {
    System.out.println(sameOnBothPaths(true, 1, 0) + " " + sameOnBothPaths(false, 2, 3));
    System.out.println(onePathFolded(3, 4));
    System.out.println(heldInAnUnnamedSlot("a", 2) + heldInAnUnnamedSlot("b", 1));
  }
}
