package dexlab.client;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One process of the native compiler. Any number of threads may ask it at once. */
final class Child implements AutoCloseable {
  /** The process ended before it answered. */
  static final class Died extends Exception {
    private static final long serialVersionUID = 1;

    Died(int status) {
      // Java reports a signal as 128 more than its number.
      super(status > 128 && status < 192 ? "signal " + (status - 128) : "status " + status);
    }
  }

  private static final int BUFFER_SIZE = 1 << 16;

  private final Process process;
  /** Is its own lock, so that a long request does not hold up answers. */
  private final DataOutputStream requests;

  private final Map<Integer, Answer> awaited = new HashMap<>();
  private int lastRequest;
  private boolean hasEnded;

  Child() throws Unsupported, InterruptedException {
    process = NativeProgram.start();
    requests =
        new DataOutputStream(new BufferedOutputStream(process.getOutputStream(), BUFFER_SIZE));
    Thread reader = new Thread(this::readAnswers, "dexlab answers");
    reader.setDaemon(true);
    reader.start();
  }

  synchronized boolean hasEnded() {
    return hasEnded;
  }

  /** However this ends, the compiler no longer writes for the request, and left no file in part. */
  Answer ask(List<Field> fields) throws Died, InterruptedException {
    Answer answer = new Answer();
    int request;
    synchronized (this) {
      request = ++lastRequest;
      awaited.put(request, answer);
    }
    send(new Frame(request, fields));
    boolean isInterrupted = false;
    while (!awaitEnd(request, answer)) {
      isInterrupted = true;
      send(new Frame(request, List.of(new Field(Field.Tag.CANCEL, ""))));
    }
    if (!answer.isComplete()) {
      for (Field destination : answer.all(Field.Tag.DESTINATION)) {
        removeTemporaryFiles(new File(destination.name).getAbsoluteFile());
      }
    }
    if (isInterrupted) {
      throw new InterruptedException();
    }
    if (!answer.isComplete()) {
      throw new Died(process.exitValue());
    }
    return answer;
  }

  /** The process ends when its input does. */
  @Override
  public void close() {
    try {
      process.getOutputStream().close();
    } catch (IOException failure) {
      process.destroyForcibly();
    }
  }

  private void send(Frame frame) {
    boolean isWhole = false;
    try {
      synchronized (requests) {
        frame.write(requests);
      }
      isWhole = true;
    } catch (IOException failure) {
      // The reader reports the end of the process to all who wait.
    } finally {
      if (!isWhole) {
        process.destroyForcibly();
      }
    }
  }

  /** False if the thread was interrupted first. */
  private synchronized boolean awaitEnd(int request, Answer answer) {
    try {
      while (!hasEnded && !answer.isComplete()) {
        wait();
      }
    } catch (InterruptedException interruption) {
      return false;
    }
    awaited.remove(request);
    return true;
  }

  private void readAnswers() {
    try (DataInputStream in =
             new DataInputStream(new BufferedInputStream(process.getInputStream(), BUFFER_SIZE))) {
      while (true) {
        Frame frame = Frame.read(in);
        synchronized (this) {
          awaited.get(frame.request).fields.addAll(frame.fields);
          notifyAll();
        }
      }
    } catch (IOException | RuntimeException end) {
      // The process is gone, or wrote something that is no answer.
    } finally {
      process.destroyForcibly().onExit().join();
      synchronized (this) {
        hasEnded = true;
        notifyAll();
      }
    }
  }

  /** Those of StagedFiles in files.h, which lie beside the files that they were to become. */
  private void removeTemporaryFiles(File destination) {
    boolean isFolder = destination.isDirectory();
    File[] files = (isFolder ? destination : destination.getParentFile()).listFiles();
    for (File file : files == null ? new File[0] : files) {
      if (file.getName().startsWith(".dexlab-" + process.pid() + "-")) {
        file.delete();
      } else if (isFolder && Files.isDirectory(file.toPath(), LinkOption.NOFOLLOW_LINKS)) {
        removeTemporaryFiles(file);
      }
    }
  }
}
