// String concatenation through makeConcat, which has no recipe.
// javac: -XDstringConcat=indy
package plain_concatenation;

class Main {
  public static void main(String[] args) {
    long wide = 1L << 40;
    Object none = null;
    System.out.println("a" + wide + 'c' + none + args.length + 1.5 + (byte) wide + "\1".length());
  }
}
