package package_overrides.near;

public class Base {
  String name() {
    return "base";
  }

  public String call() {
    return name();
  }
}
