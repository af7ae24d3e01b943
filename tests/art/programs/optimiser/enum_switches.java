// The cases are not in the order of the constants.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass switch-maps |
// no dex if shrunk on: SwitchMap\$enum_switches
// dex if shrunk off: SwitchMap\$enum_switches
package enum_switches;

class Main {
  enum Colour {
    RED,
    GREEN,
    BLUE,
    BLACK
  }

  static int rank(Colour colour) {
    switch (colour) {
      case BLUE:
        return 10;
      case RED:
        return 20;
      case BLACK:
        return 30;
      default:
        return 40;
    }
  }

  public static void main(String[] args) {
    for (Colour colour : new Colour[] {Colour.RED, Colour.GREEN, Colour.BLUE, Colour.BLACK, null}) {
      try {
        System.out.println(rank(colour));
      } catch (NullPointerException e) {
        System.out.println("null");
      }
    }
  }
}
