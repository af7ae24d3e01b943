// A public method overrides one with package access only while it stays in that package.
// layout: shrunk
package package_overrides;

import package_overrides.far.Far;
import package_overrides.far.Leaf;
import package_overrides.near.Base;
import package_overrides.near.Near;

class Main {
  public static void main(String[] args) {
    for (Base each : new Base[] {new Base(), new Near(), new Far(), new Leaf()}) {
      System.out.println(each.call());
    }
    System.out.println(new Far().name());
  }
}
