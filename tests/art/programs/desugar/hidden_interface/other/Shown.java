package hidden_interface.other;

interface Hidden {
  Object MARK = System.out.printf("the hidden interface%n");

  default int answer() {
    return 42;
  }
}

public interface Shown extends Hidden {
  Object MARK = System.out.printf("the public interface%n");
}
