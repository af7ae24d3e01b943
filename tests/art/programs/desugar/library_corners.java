// What the JVM specifies, and a simpler rewrite would lose.
// d8 fails: it differs from the JVM in these.
package library_corners;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.AbstractMap;
import java.util.IdentityHashMap;
import java.util.Map;

class Main {
  static int say(String text) {
    System.out.println(text);
    return 1;
  }

  interface OnlyPrivate {
    int VALUE = say("OnlyPrivate is initialised");

    private void hidden() {}

    void run();
  }

  interface AlsoPrivate {
    int VALUE = say("AlsoPrivate is initialised");

    private void hidden() {}
  }

  static class Both implements OnlyPrivate, AlsoPrivate {
    @Override
    public void run() {}
  }

  static class Odd extends BigInteger {
    private static final long serialVersionUID = 1;

    Odd() {
      super("5");
    }

    @Override
    public int intValue() {
      return 77;
    }

    @Override
    public long longValue() {
      return 88;
    }
  }

  public static void main(String[] args) {
    new Both().run();
    BigInteger odd = new Odd();
    System.out.println(odd.intValueExact() + " " + odd.longValueExact());

    Map.Entry<String, Integer> entry = Map.entry("a", 2);
    Object same = new AbstractMap.SimpleEntry<>("a", 2);
    System.out.println(entry + " " + (entry instanceof Serializable) + " " + entry.equals(same));
    System.out.println(entry.hashCode() == same.hashCode());

    Map<String, Integer> twice = new IdentityHashMap<>();
    twice.put(new String("key"), 1);
    twice.put(new String("key"), 2);
    try {
      System.out.println(Map.copyOf(twice).size());
    } catch (IllegalArgumentException e) {
      System.out.println("duplicate");
    }
  }
}
