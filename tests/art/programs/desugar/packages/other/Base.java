package packages.other;

class HiddenClass {
  public String fromHiddenClass() { return "hidden class "; }
}

public class Base extends HiddenClass {
  protected String guarded() { return "guarded "; }

  protected static String guardedStatic() { return "static "; }
}
