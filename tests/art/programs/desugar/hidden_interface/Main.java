// A class initialises an interface that it may not name, and whose only field another one hides.
package hidden_interface;

class Main {
  static class Both implements hidden_interface.other.Shown {
    static {
      System.out.println("the class");
    }
  }

  public static void main(String[] args) {
    System.out.println(new Both().answer());
  }
}
