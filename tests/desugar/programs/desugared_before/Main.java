package desugared_before;

class Main {
  public static void main(String[] args) {
    Named point = Points.make(5);
    System.out.println(point.name() + Points.x(point) + Covered.added());
  }
}
