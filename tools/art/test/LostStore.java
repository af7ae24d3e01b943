/** Must print 1, and prints 0 when Android 11 compiles it. */
final class LostStore implements Runnable {
  private static int progress;
  private static int[] missing;

  @Override
  public void run() {
    progress = 1;
    progress = missing.length;
  }

  // ART does not drop stores in a method with a handler, into which it could inline run().
  public static void main(String[] args) {
    Thread thread = new Thread(new LostStore());
    thread.setUncaughtExceptionHandler((unused, exception) -> System.out.println(progress));
    thread.start();
  }
}
