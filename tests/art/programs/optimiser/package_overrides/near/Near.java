package package_overrides.near;

public class Near extends Base {
  @Override
  String name() {
    return "Near";
  }
}
