// A method that loses its receiver is still not called on null.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass signatures |
// no dex if shrunk on: \(Ljava/util/BitSet;JI\)Ljava/lang/String;
// dex if shrunk off: \(Ljava/util/BitSet;JI\)Ljava/lang/String;
package short_signatures;

import java.util.BitSet;

class Main {
  String report(BitSet unused, long used, int alsoUnused) {
    synchronized (Main.class) {
      System.out.println(used);
    }
    return "ignored" + used;
  }

  public static void main(String[] args) {
    for (Main main : new Main[] {new Main(), null}) {
      try {
        main.report(new BitSet(), args.length + (1L << 40), args.length);
      } catch (NullPointerException e) {
        System.out.println("null");
      }
    }
  }
}
