package dexlab.client;

/** Work that dexlab cannot do here. The message can follow the word "because". */
public final class Unsupported extends Exception {
  private static final long serialVersionUID = 1;

  public Unsupported(String reason) {
    super(reason);
  }
}
