// Dense, sparse and degenerate switches, at the edges of the key range.
// release: 8
package switches;

class Main {
  enum Colour { RED, GREEN { @Override public String toString() { return "green"; } }, BLUE }

  static int dense(int key) {
    int result = 0;
    switch (key) {
      case -2: result += 1;
      case -1: result += 2; break;
      default: result += 4;
      case 1: result += 8;
      case 2: case 4: return result + key;
      case 5: throw new IllegalStateException();
    }
    return result;
  }

  static int extremes(int key) {
    switch (key) { case Integer.MIN_VALUE: return 1; case Integer.MAX_VALUE: return 2; default: }
    switch (key) { case 0x7ffffffc: case 0x7ffffffd: return 3; case 0x7ffffffe: return 4; default: }
    switch (key) { case 0x80000001: return 5; case 0x80000002: return 6; case 0x80000003: return 7; }
    switch (key) { case 0: return 8; }
    switch (key) { default: }
    switch (key) { case 1: case 2: case 3: default: return 9; }
  }

  static int clusters(int key) {
    switch (key) {
      case 0: case 2: return 1;
      case 1: case 3: case 4: return 2;
      case 1000: return 3;
      case 100000: case 100001: return 4;
      case 100002: case 100003: return 5;
      case -70000: return 6;
      default: return key;
    }
  }

  static String strings(String key) {
    switch (key) {
      case "Aa": return "first";
      case "BB": return "same hash";
      case "": return "empty";
      default: return "other";
    }
  }

  static int machine() {
    int state = 0, steps = 0;
    while (true) {
      switch (state) {
        case 0: state = 2; continue;
        case 1: return steps;
        case 2: state = ++steps < 5 ? 0 : 3; break;
        default: state = 1;
      }
    }
  }

  public static void main(String[] args) {
    for (int key = -3; key < 5; key++) System.out.print(dense(key) + " ");
    for (int key = 0x7ffffffb; key != 0x80000005; key++) System.out.print(extremes(key));
    System.out.println(" " + extremes(0) + extremes(2) + " " + machine());
    for (int base : new int[] {-70002, -1, 998, 99999}) {
      for (int key = base; key < base + 7; key++) System.out.print(clusters(key) + " ");
    }
    System.out.println(strings("Aa") + strings("BB") + strings("") + strings("C#"));
    for (Colour colour : Colour.values()) {
      switch (colour) {
        case BLUE: System.out.println("blue"); break;
        case GREEN: System.out.println(colour); break;
        default: System.out.println(Colour.valueOf(colour.name()).ordinal());
      }
    }
    int known = 2;
    switch (known) { case 1: System.out.println("one"); case 2: System.out.println("two"); }
  }
}
