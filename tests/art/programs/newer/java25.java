// Class file version 69: statements before super(), and methods of Object on interfaces.
// release: 25
// d8 fails: its backport of IO.readln loses the input that it read ahead
package java25;

import java.util.*;

class Main {
  interface Plain {}

  static class Base {
    Base() { System.out.println(describe()); }

    String describe() { return "base"; }
  }

  static class Early extends Base implements Plain {
    final long value;

    Early(int divisor) {
      long total = 0;
      for (int i = 0; i < 3; i++) {
        try {
          total += 6 / (divisor - i);
        } catch (ArithmeticException _) {
          total += 100;
        }
      }
      value = total;
      super();
    }

    @Override String describe() { return "early " + value; }

    @Override public String toString() { return "text"; }
  }

  public static void main(String[] args) {
    Plain plain = new Early(1);
    System.out.println(plain.toString() + plain.equals(plain) + plain.getClass().getName());
    synchronized (plain) {
      plain.notifyAll();
    }
    System.out.println(Objects.toIdentityString(plain).equals(
        Early.class.getName() + "@" + Integer.toHexString(plain.hashCode())));

    System.setIn(new java.io.ByteArrayInputStream("one\r\n\nlast".getBytes()));
    IO.println(IO.readln("prompt> ") + IO.readln() + IO.readln() + IO.readln());
    IO.print(new char[0].length);
    IO.println();
  }
}
// keep: -keepnames class java25.Main$Early
