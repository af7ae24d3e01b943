// Strings that are joined in the same way share a method, and so do the exceptions made of them.
// layout: shrunk
// traces: retraced
// keep: -keep class outlining.Main { static void fail(long); static void findByName(); }
// variant: on | |
// variant: off | --disable-pass outline |
// dex if shrunk on: invoke-static .*:\(Ljava/lang/String;Ljava/lang/Object;\)Ljava/lang/String;
// dex if shrunk on: invoke-static .*:\(Ljava/lang/String;J\)Ljava/lang/IllegalStateException;
// no dex if shrunk off: \)Ljava/lang/IllegalStateException;
package outlining;

// Outlines go into a class that no rule keeps.
class Printer {
  static void print(Object line) {
    System.out.println(line == null ? "nothing" : line.toString().trim().concat("."));
  }
}

class Named {}

class Named_Impl {}

class Main {
  static int count;

  @Override
  public String toString() {
    if (++count == 12) {
      throw new ArithmeticException();
    }
    return "object " + count;
  }

  static void join(Object shown) {
    Printer.print(new StringBuilder().append("a ").append(shown).toString());
    Printer.print(new StringBuilder().append("b ").append(shown).toString());
    Printer.print(new StringBuilder().append("c ").append(shown).toString());
    Printer.print(new StringBuilder().append("d ").append(shown).toString());
    Printer.print(new StringBuilder().append("e ").append(shown).toString());
    Printer.print(new StringBuilder().append("f ").append(shown).toString());
    Printer.print(new StringBuilder().append("g ").append(shown).toString());
    Printer.print(new StringBuilder().append("h ").append(shown).toString());
    Printer.print(new StringBuilder().append("i ").append(shown).toString());
    Printer.print(new StringBuilder().append("j ").append(shown).toString());
    // The object's text is made before the count is read.
    Printer.print(new StringBuilder().append(shown).append(count).toString());
    Printer.print(new StringBuilder().append("last ").append(shown).toString());
  }

  static void fail(long n) {
    switch ((int) n) {
      case 0: throw new IllegalStateException("a " + n);
      case 1: throw new IllegalStateException("b " + n);
      case 2: throw new IllegalStateException("c " + n);
      case 3: throw new IllegalStateException("d " + n);
      case 4: throw new IllegalStateException("e " + n);
      case 5: throw new IllegalStateException("f " + n);
      case 6: throw new IllegalStateException("g " + n);
      case 7: throw new IllegalStateException("h " + n);
      case 8: throw new IllegalStateException("i " + n);
      case 9: throw new IllegalStateException("j " + n);
      case 10: throw new IllegalStateException("k " + n);
      case 11: throw new IllegalStateException("l " + n);
      default:
        try {
          join(new Main());
        } finally {
          Printer.print("joined");
        }
    }
  }

  // Tracing must go on seeing how this name is made.
  static void findByName() throws ClassNotFoundException {
    String name = Named.class.getName();
    Printer.print(Class.forName(name + "_Impl").isArray());
    Printer.print(Class.forName(name + "_Impl").isArray());
    Printer.print(Class.forName(name + "_Impl").isArray());
    Printer.print(Class.forName(name + "_Impl").isArray());
    Printer.print(Class.forName(name + "_Impl").isArray());
    Printer.print(Class.forName(name + "_Impl").isArray());
    Printer.print(Class.forName(name + "_Impl").isArray());
    Printer.print(Class.forName(name + "_Impl").isArray());
  }

  public static void main(String[] args) throws ClassNotFoundException {
    findByName();
    for (long n = 0; n < 13; n++) {
      try {
        fail(n);
      } catch (RuntimeException e) {
        System.out.println(e.getMessage());
        for (StackTraceElement frame : e.getStackTrace()) {
          System.out.println("\tat " + frame);
        }
      }
    }
  }
}
