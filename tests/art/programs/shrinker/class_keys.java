// Classes of one shape stay apart where the program tells objects by their classes.
// layout: shrunk
package class_keys;

import java.util.HashSet;
import java.util.Set;

class Main {
  interface Event {
    int code();
  }

  static class Opened implements Event {
    @Override
    public int code() {
      return 1;
    }
  }

  static class Closed implements Event {
    @Override
    public int code() {
      return 2;
    }
  }

  public static void main(String[] args) {
    Set<Class<?>> kinds = new HashSet<>();
    for (Event event : new Event[] {new Opened(), new Closed(), new Opened()}) {
      System.out.println(event.code() + " " + kinds.add(event.getClass()));
    }
  }
}
