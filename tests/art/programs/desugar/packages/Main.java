// Desugared code keeps the access rights of its origin across packages.
package packages;

import java.util.function.Supplier;
import packages.other.Base;
import packages.other.Visible;

class Main extends Base implements Visible {
  void run() {
    Supplier<String> inherited = this::guarded;
    Supplier<String> viaSuper = super::guarded;
    Supplier<String> ofStatic = Base::guardedStatic;
    Supplier<String> ofHiddenOwner = this::fromHiddenClass;
    System.out.println(inherited.get() + viaSuper.get() + ofStatic.get() + ofHiddenOwner.get());
    System.out.println(fromHiddenInterface() + Visible.super.fromHiddenInterface() + Visible.make().get());
  }

  public static void main(String[] args) {
    new Main().run();
  }
}
