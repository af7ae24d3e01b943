package dexlab.client;

/** A part of a request or an answer. */
public final class Field {
  /** In the order of frames.h, which says what each means. */
  public enum Tag {
    ARGUMENT,
    INPUT,
    DESUGARED_LIBRARY,
    STARTUP_PROFILE,
    CANCEL,
    GLOBALS,
    GRAPH_NODE,
    BUILD_METADATA,
    DESTINATION,
    INFO,
    WARNING,
    ERROR,
    PRINTED,
    FAILED,
    SUCCEEDED,
  }

  private static final byte[] NOTHING = {};

  public final Tag tag;
  public final String name;
  public final byte[] content;

  public Field(Tag tag, String name, byte[] content) {
    this.tag = tag;
    this.name = name;
    this.content = content;
  }

  public Field(Tag tag, String name) {
    this(tag, name, NOTHING);
  }
}
