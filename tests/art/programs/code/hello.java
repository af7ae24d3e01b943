// The least that a compiler must get right.
// release: 8
package hello;

class Main {
  public static void main(String[] args) {
    System.out.println("Hello");
  }
}
