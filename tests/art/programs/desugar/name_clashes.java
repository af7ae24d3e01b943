// A user's classes and members with the names that compilers give their helpers.
package name_clashes;

import java.util.function.Supplier;

class Main$0 { static String who() { return "user 0"; } }
class Main$$Lambda$0 { static String who() { return "user lambda"; } }

class Main {
  static String m() { return "m"; }

  public static void main(String[] args) {
    Supplier<String> anonymous = new Supplier<>() { @Override public String get() { return "anonymous"; } };
    Supplier<String> first = Main$0::who;
    Supplier<String> second = () -> Main$$Lambda$0.who() + m() + Math.floorMod(-1, 3);
    System.out.println(anonymous.get() + " " + first.get() + " " + second.get());
  }
}
