// Merging classes leaves the order in which their interfaces are initialised.
// layout: shrunk
package interface_order;

interface First {
  Object MARK = System.out.printf("first%n");

  default void first() {}
}

interface Second {
  Object MARK = System.out.printf("second%n");

  default void second() {}
}

abstract class Upper implements First {}

class Lower extends Upper implements Second {}

abstract class Starting {
  static {
    System.out.println("starting");
  }
}

interface Third {
  Object MARK = System.out.printf("third%n");

  default void third() {}
}

class Started extends Starting implements Third {}

interface WithDefault {
  default int answer() {
    return 42;
  }
}

interface WithoutDefault extends WithDefault {
  Object MARK = System.out.printf("only when it is read%n");
}

class One implements WithoutDefault {}

class Two implements WithoutDefault {}

class Main {
  public static void main(String[] args) {
    System.out.println(new Lower().equals(args));
    System.out.println(new Started().equals(args));
    WithoutDefault either = args.length == 0 ? new One() : new Two();
    System.out.println(either.answer());
    System.out.println(WithoutDefault.MARK == null);
  }
}
