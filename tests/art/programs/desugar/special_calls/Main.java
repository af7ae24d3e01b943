// invokespecial of a class's own overridable methods, and invokevirtual of its private ones.
package special_calls;

class Main extends Own implements OwnDefault {
  @Override public String who(long unused) { return "main"; }

  String hidden() { return "not an override"; }

  public static void main(String[] args) {
    Main main = new Main();
    System.out.println(main.direct() + " " + main.viaInterface() + " " + main.who(1) + new Own().who(1));
  }
}
