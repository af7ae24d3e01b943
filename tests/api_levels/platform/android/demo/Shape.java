package android.demo; // new file

public class Shape {
  public String area() { return "shape"; }
}
