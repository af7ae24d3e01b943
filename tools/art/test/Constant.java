/** Prints a number that is easy to find in its machine code. */
final class Constant {
  private Constant() {}

  public static void main(String[] args) {
    System.out.println(Integer.toHexString(0x1badf00d));
  }
}
