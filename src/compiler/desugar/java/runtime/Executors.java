package dexlab.runtime;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

public final class Executors {
  /** Keeps the contract of ExecutorService.close, which devices have from API 36. */
  public static void close(ExecutorService executor) {
    if (executor.isTerminated()) {
      return;
    }
    executor.shutdown();
    boolean interrupted = false;
    // The common ForkJoinPool ignores shutdown(), and closing it does nothing.
    while (executor.isShutdown()) {
      try {
        if (executor.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS)) {
          break;
        }
      } catch (InterruptedException e) {
        if (!interrupted) {
          executor.shutdownNow();
        }
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
