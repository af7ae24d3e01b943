package android.demo; // new file

public class Button extends View {
  public String label;

  public Button(String label) { this.label = label; }

  @Override public String name() { return "button " + label; }
  public String press() { return "pressed " + label; }
}
