package assertions.inner;

public class Scoped {
  public static void check() { assert assertions.Main.fails("inner package"); }
}
