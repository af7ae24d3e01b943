// Private access between nest mates.
// dex: nests\.Main\.-\$\$Nest\$fgetwide:\(Lnests/Main;\)J
// dex: nests\.Main\.-\$\$Nest\$fputwide:\(Lnests/Main;J\)V
// dex: nests\.Main\.-\$\$Nest\$sfgetcount:\(\)I
// dex: nests\.Main\.-\$\$Nest\$sfputcount:\(I\)V
// dex: nests\.Main\.-\$\$Nest\$mwho:\(Lnests/Main;\)
// dex: nests\.Main\.-\$\$Nest\$smjoin:\(DI\)
// dex: nests\.Main\.<init>:\(JLnests/Main-IA;\)V
package nests;

import java.util.function.*;

class Main {
  private static int count;
  private long wide;
  private boolean flag;

  private Main(long wide) { this.wide = wide; }

  private Main() { this(-1); }

  private String who() { return "main"; }

  private String who(int overload) { return "main" + overload; }

  private static String join(double a, int b) { return a + "/" + b; }

  private synchronized boolean locked() { return Thread.holdsLock(this); }

  static class Heir extends Main {
    private Heir() { super(7); }

    String who() { return "heir>" + super.who(); }
  }

  class Inner {
    private byte small = 3;

    private Inner() {}

    private class Innermost {
      private String all() { return who() + who(1) + (wide <<= 33) + small++ + ++count + (flag ^= true); }
    }
  }

  static class Sibling {
    private static final Object CONSTANT = new String("constant");

    private static void run(Inner inner) {
      Main made = new Main(inner.small);
      Function<Main, String> method = Main::who;
      LongFunction<Main> constructor = Main::new;
      Supplier<String> lambda = () -> join(made.wide, count) + made.locked() + new Main().wide;
      System.out.println(method.apply(new Heir()) + constructor.apply(5).wide + lambda.get());
      try {
        Main none = null;
        none.who();
      } catch (NullPointerException e) {
        System.out.println("null receiver");
      }
    }
  }

  public static void main(String[] args) {
    Main main = new Main(2);
    Inner inner = main.new Inner();
    System.out.println(inner.new Innermost().all() + " " + inner.small + " " + main.wide);
    Sibling.run(inner);
    System.out.println(new Heir().who() + ((Main) new Heir()).who() + Sibling.CONSTANT);
    var anonymous = new Object() { private int hidden = count; };
    System.out.println(anonymous.hidden);
  }
}
