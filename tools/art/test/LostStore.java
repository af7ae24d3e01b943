/** Must print 1, and prints 0 when Android 11 compiles it. */
final class LostStore {
  private static int progress;

  private LostStore() {}

  static void advance(int[] array) {
    progress = 1;
    progress = array.length;
  }

  public static void main(String[] args) {
    try {
      advance(args.length > 0 ? new int[2] : null);
    } catch (NullPointerException e) {
      System.out.println(progress);
    }
  }
}
