// ExecutorService became AutoCloseable only in Java 19 and API 36.
// release: 21
// d8 fails: its helper reads android.os.Build, which this ART lacks
package closing;

import java.util.Collection;
import java.util.List;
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

  interface Service extends ExecutorService {}

  static class Closer { public void close() { System.out.println("inherited close"); } }

  static class Indirect extends Closer implements Service {
    public void execute(Runnable task) {}
    public void shutdown() { System.out.println("shutdown"); }
    public List<Runnable> shutdownNow() { return null; }
    public boolean isShutdown() { return false; }
    public boolean isTerminated() { return true; }
    public boolean awaitTermination(long time, TimeUnit unit) { return true; }
    public <T> Future<T> submit(Callable<T> task) { return null; }
    public <T> Future<T> submit(Runnable task, T result) { return null; }
    public Future<?> submit(Runnable task) { return null; }
    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) { return null; }
    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks, long time, TimeUnit unit) { return null; }
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks) { return null; }
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long time, TimeUnit unit) { return null; }
  }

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
    ((ExecutorService) new Indirect()).close();
    closeAny(() -> System.out.println("lambda"));
  }
}
