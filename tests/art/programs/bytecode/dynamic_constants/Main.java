// Dynamic constants as JaCoCo emits them, in a class and in an interface.
// release: 11
package dynamic_constants;

import java.util.Arrays;

class Main implements CoveredInterface {
  static boolean[] probes(String name) {
    System.out.println("bootstrap " + name);
    return new boolean[3];
  }

  public static void main(String[] args) {
    System.out.println("start");
    System.out.println(Arrays.toString(Covered.first()));
    System.out.println(Arrays.toString(Covered.second()) + (Covered.first() == Covered.second()));
    System.out.println(Covered.otherName() == Covered.first());
    System.out.println(Arrays.toString(new Main().hit()) + (new Main().hit() == new Main().hit()));
    System.out.println(Covered.nothing() + " " + Covered.nothing());
  }
}
