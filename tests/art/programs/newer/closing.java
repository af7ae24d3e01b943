// ExecutorService became AutoCloseable only in Java 19 and API 36.
// release: 21
package closing;

import java.util.concurrent.*;

class Main {
  static class Own extends ThreadPoolExecutor {
    Own() { super(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()); }

    @Override public void close() {
      System.out.println("own close");
      super.close();
    }
  }

  static class Inheriting extends ScheduledThreadPoolExecutor { Inheriting() { super(1); } }

  static void closeAny(AutoCloseable closeable) throws Exception { closeable.close(); }

  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    try (pool) {
      pool.execute(() -> System.out.println("task"));
    }
    System.out.println(pool.isTerminated());
    ExecutorService[] pools = {Executors.newFixedThreadPool(1), new Own(), new Inheriting()};
    for (ExecutorService each : pools) {
      closeAny(each);
      System.out.println(each.isTerminated());
    }
    try (ExecutorService own = new Own(); Inheriting inheriting = new Inheriting()) {
      System.out.println(own.isShutdown() + " " + inheriting.isShutdown());
    }
    closeAny(() -> System.out.println("lambda"));
  }
}
