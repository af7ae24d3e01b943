// An interface keeps its assertion flag in another class, which javac makes for it.
// d8 fails: it removes the flag's initialisation but not its use, which turns assertions on.
// variant: default | | -da
// variant: enabled | --force-enable-assertions | -ea
package interface_assertions;

class Main {
  interface WithBody {
    static void check(int value) { assert value < 0 : "checked"; }
  }

  public static void main(String[] args) {
    try {
      WithBody.check(args.length);
      System.out.println("passed");
    } catch (AssertionError e) {
      System.out.println(e.getMessage());
    }
  }
}
