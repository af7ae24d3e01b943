package android.demo; // new file

public class Circle extends Shape {
  @Override public String area() { return "circle"; }
}
