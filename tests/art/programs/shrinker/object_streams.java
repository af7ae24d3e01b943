// Object streams find hooks, fields and constructors by their names.
// layout: shrunk
package object_streams;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

class Main {
  static class Plain {
    int state;

    Plain() {
      state = 1;
    }

    Plain(int state) {
      this.state = state;
    }
  }

  static class Stored extends Plain implements Serializable {
    private static final long serialVersionUID = 7;
    final String text;
    transient int cache;

    Stored(String text) {
      super(2);
      this.text = text;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      cache = text.length();
    }
  }

  static class Single implements Serializable {
    private static final long serialVersionUID = 8;
    static final Single ONLY = new Single();

    private Object readResolve() {
      return ONLY;
    }
  }

  public static void main(String[] args) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(new Stored("text"));
      out.writeObject(Single.ONLY);
    }
    // Another build of the program must be able to read these bytes.
    System.out.println(java.util.Arrays.hashCode(bytes.toByteArray()));
    ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
    Stored stored = (Stored) in.readObject();
    System.out.println(stored.text + stored.cache + stored.state + (in.readObject() == Single.ONLY));
  }
}
