// Names outside ASCII, whose order in a DEX file is by UTF-16 code unit.
// release: 8
package names;

class Main {
  static int \u00e9 = 1, \u4e2d = 2, \uff21 = 3, \ud801\udc00 = 4, $ = 5;

  static int \ud801\udc00() { return 6; }

  static int \uff21() { return 7; }

  public static void main(String[] args) throws Exception {
    System.out.println("" + \u00e9 + \u4e2d + \uff21 + \ud801\udc00 + $ + \ud801\udc00() + \uff21());
    for (String name : new String[] {"\u00e9", "\uff21", "\ud801\udc00"}) {
      System.out.println(Main.class.getDeclaredField(name).get(null));
    }
    System.out.println(("a\0".length() + "a".length() + "a\1".length()) + " " + ("x" == "x".intern()));
  }
}
// keep: -keep class names.** { *; }
