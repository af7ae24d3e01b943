// String concatenation through invokedynamic.
// d8 fails: in release builds, `text + ""` is no new string
package concatenation;

class Main {
  static class Nameless { @Override public String toString() { return null; } }

  static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) {
    return z + "," + b + c + s + i + ' ' + j + f + "" + d + o;
  }

  static String codes(String text) {
    StringBuilder codes = new StringBuilder();
    for (char c : text.toCharArray()) codes.append((int) c).append(' ');
    return codes.toString();
  }

  public static void main(String[] args) {
    System.out.println(all(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, 0.1f, 0.1, null));
    String none = null, text = "t";
    char[] chars = {'a'};
    char[] noChars = null;
    Integer boxed = null;
    System.out.println(none + none);
    System.out.println("" + none + boxed + new Nameless() + noChars + ("" + chars).startsWith("[C@"));
    // The recipe's own two marks travel as constants.
    System.out.println(codes("\1" + text + "\2" + text + "a\1\2\0\u20ac" + text));
    none += 1;
    none += 'c';
    none += 2.5f;
    System.out.println(none + (text + "" == text) + ("" + args.length).length());
    System.out.println(1 + args.length + text + 1 + args.length + (char) (text.charAt(0) + 1));
  }
}
