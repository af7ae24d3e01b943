package dexlab.runtime;

import java.io.InvalidObjectException;

/** Wraps exceptions as the JVM does. */
public final class Failures {
  private Failures() {}

  /** What a dynamic constant throws from now on, after its bootstrap method threw. */
  public static LinkageError ofBootstrap(Throwable thrown) {
    if (thrown instanceof LinkageError linkage) {
      return linkage;
    }
    if (thrown instanceof Error error) {
      throw error;
    }
    LinkageError failure;
    try {
      failure = new BootstrapMethodError("bootstrap method initialization exception");
    } catch (NoClassDefFoundError belowApi26) {
      failure = new LinkageError("bootstrap method initialization exception");
    }
    failure.initCause(thrown);
    return failure;
  }

  /** For a record whose constructor refuses the components that were read from a stream. */
  public static Exception invalidObject(Exception thrown) {
    Exception failure = new InvalidObjectException(thrown.getMessage());
    failure.initCause(thrown);
    return failure;
  }
}
