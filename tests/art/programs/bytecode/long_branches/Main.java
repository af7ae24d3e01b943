// Branches and try ranges that outgrow 16 bits, in the class file or only in DEX.
// d8 fails: it takes over ten minutes on the long try range.
// release: 8
package long_branches;

class Main {
  public static void main(String[] args) {
    for (int i = 0; i < 3; i++) {
      System.out.println(Far.branches(i) + " " + Far.guarded(i) + " " + Far.wideGoto(i));
    }
  }
}
