package package_overrides.far;

public class Far extends package_overrides.near.Base {
  public String name() {
    return "Far";
  }
}
