// The flags that rename helpers, or add strings beside them, leave the program as it was.
// variant: verbose | --verbose-synthetic-names --checksums |
// variant: platform | --android-platform-build --map-diagnostics warning none |
// dex if verbose: Main\$\$ExternalSyntheticLambda0;
package helpers;

import java.util.Objects;
import java.util.function.Supplier;

class Main {
  interface Named {
    default Supplier<String> greeting() { return () -> "hello " + this; }
  }

  record Point(double x, long y) implements Named {}

  public static void main(String[] args) {
    Point point = new Point(1.5, 2);
    Supplier<String> text = point::toString;
    Runnable print = () -> System.out.println(point.greeting().get() + text.get());
    print.run();
    System.out.println(point.hashCode() + " " + Objects.isNull(args) + " " + Math.floorMod(-1, 3));
  }
}
