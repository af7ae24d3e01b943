package dexlab.backports;

import java.io.Reader;
import java.io.StringReader;

public final class ReaderBackports {
  @Backport(owner = Reader.class, api = 38)
  public static Reader of(CharSequence text) {
    return new StringReader(text.toString());
  }
}
