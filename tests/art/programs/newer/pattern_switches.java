// Switches on types, enums and record patterns.
// release: 21
package pattern_switches;

class Main {
  sealed interface Node permits Leaf, Pair, Special {}
  record Leaf(int value) implements Node {}
  record Pair(Node left, Node right) implements Node {}
  enum Special implements Node { NIL, UNIT { @Override public String toString() { return "unit"; } } }
  record Broken(int value) { @Override public int value() { throw new IllegalStateException(); } }

  static String types(Object value) {
    return switch (value) {
      case null -> "null";
      case String s when s.isEmpty() -> "empty";
      case String s when s.length() > 3 -> "long";
      case CharSequence s -> "text " + s;
      case int[] array -> "ints " + array.length;
      case Number n when n.intValue() < 0 -> "negative";
      case Record r -> "record";
      default -> "other";
    };
  }

  static int sum(Node node) {
    return switch (node) {
      case Leaf(int value) -> value;
      case Pair(Leaf(var a), Leaf(var b)) when a == b -> 1000;
      case Pair(Node left, Node right) -> sum(left) + sum(right);
      case Special.NIL -> 0;
      case Special.UNIT -> 1;
    };
  }

  static String constants(String text, Integer number, Character letter) {
    return switch (text) {
      case "a", "b" -> "early";
      case String s when s.startsWith("z") -> "late";
      case null, default -> "rest";
    } + switch (number) {
      case 1, 1000 -> " known ";
      case Integer i when i > 5 -> " big ";
      case Integer i -> " small ";
    } + switch (letter) {
      case 'x' -> "x";
      case Character c -> "not x";
    };
  }

  static String enums(Special special, boolean guard) {
    return switch (special) {
      case null -> "null";
      case Special s when guard -> "guarded " + s;
      case UNIT -> "unit";
      case Special s -> "rest";
    };
  }

  public static void main(String[] args) {
    Object[] values = {null, "", "long text", "ab", new StringBuilder("b"), new int[2], -1L, 1, new Leaf(1)};
    for (Object value : values) System.out.println(types(value));
    System.out.println(sum(new Pair(new Pair(new Leaf(2), new Leaf(2)), new Pair(Special.UNIT, new Leaf(5)))));
    System.out.println(sum(Special.NIL) + constants(new String("b"), 1000, 'x'));
    System.out.println(constants("zz", 6, 'y') + constants(null, 2, 'x'));
    System.out.println(enums(null, true) + enums(Special.UNIT, true) + enums(Special.UNIT, false) + enums(Special.NIL, false));
    try {
      sum(null);
    } catch (NullPointerException e) {
      System.out.println("null selector");
    }
    try {
      Object broken = new Broken(1);
      System.out.println(broken instanceof Broken(int value));
    } catch (RuntimeException e) {
      // Devices below API 34 have no MatchException; its stand-in is unspecified.
      System.out.println("accessor failed: " + e.getCause().getClass().getName());
    }
  }
}
