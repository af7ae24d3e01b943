package dexlab.client;

import java.util.ArrayList;
import java.util.List;

/** What the compiler said to a request. */
public final class Answer {
  public final List<Field> fields = new ArrayList<>();

  public List<Field> all(Field.Tag tag) {
    List<Field> found = new ArrayList<>();
    for (Field field : fields) {
      if (field.tag == tag) {
        found.add(field);
      }
    }
    return found;
  }

  /** The message of the error that ended the compilation, or null if it succeeded. */
  public String failure() {
    return last().tag == Field.Tag.FAILED ? last().name : null;
  }

  boolean isComplete() {
    return !fields.isEmpty()
        && (last().tag == Field.Tag.FAILED || last().tag == Field.Tag.SUCCEEDED);
  }

  private Field last() {
    return fields.get(fields.size() - 1);
  }
}
