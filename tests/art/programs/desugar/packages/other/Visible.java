package packages.other;

import java.util.function.Supplier;

interface HiddenInterface {
  default String fromHiddenInterface() { return "hidden interface "; }
}

public interface Visible extends HiddenInterface {
  static Supplier<String> make() { return new HiddenClass()::fromHiddenClass; }
}
