package android.demo;

public class Box
    extends Holder // new
{
  public String label() { return "box"; }
}
