package dexlab.client;

import java.time.Duration;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;

/**
 * The native compiler as a service for any number of threads. Its process starts with the first
 * request, is replaced if it dies, and ends when it has long been idle or the JVM ends.
 */
public final class NativeCompiler implements AutoCloseable {
  /**
   * A daemon can drop the class loader that has this object, and would keep the process for ever.
   */
  private static final Duration LONGEST_IDLE = Duration.ofMinutes(15);

  private final Duration longestIdle;
  private Child shared;
  private Timer idleTimer;
  private int users;
  private boolean wasUsed;

  public NativeCompiler() {
    this(LONGEST_IDLE);
  }

  public NativeCompiler(Duration longestIdle) {
    this.longestIdle = longestIdle;
  }

  /** An error in the input is an answer too. An interruption cancels the compilation. */
  public Answer ask(List<Field> request) throws Unsupported, InterruptedException {
    Child child = acquire();
    try {
      return child.ask(request);
    } catch (Child.Died first) {
      // Another request may have been the cause, and would be again in a process that they share.
      try (Child own = new Child()) {
        return own.ask(request);
      } catch (Child.Died second) {
        throw new Unsupported("the compiler's process ended twice, with " + first.getMessage()
            + " and with " + second.getMessage());
      }
    } finally {
      release();
    }
  }

  @Override
  public synchronized void close() {
    if (shared != null) {
      shared.close();
      idleTimer.cancel();
      shared = null;
    }
  }

  private synchronized Child acquire() throws Unsupported, InterruptedException {
    if (shared == null || shared.hasEnded()) {
      close();
      shared = new Child();
      watchForIdleness();
    }
    users++;
    return shared;
  }

  private synchronized void release() {
    users--;
    wasUsed = true;
  }

  private void watchForIdleness() {
    TimerTask check = new TimerTask() {
      @Override
      public void run() {
        closeIfIdle();
      }
    };
    idleTimer = new Timer("dexlab idle timer", true);
    idleTimer.schedule(check, longestIdle.toMillis() / 2, longestIdle.toMillis() / 2);
  }

  private synchronized void closeIfIdle() {
    if (users == 0 && !wasUsed) {
      close();
    }
    wasUsed = false;
  }
}
