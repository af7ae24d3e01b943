package package_overrides.near;

public class Middle extends Base {
  @Override
  public String name() {
    return "Middle";
  }
}
