// Records compare floating-point components as Float.compare and Double.compare do.
// d8 fails: it uses ==.
package record_reals;

class Main {
  record Real(float f, double d) {}

  public static void main(String[] args) {
    System.out.println(new Real(Float.NaN, Double.NaN).equals(new Real(Float.NaN, Double.NaN)));
    System.out.println(new Real(0f, 0).equals(new Real(-0f, 0)));
    System.out.println(new Real(0, 0.0).equals(new Real(0, -0.0)));
  }
}
