package android.demo;

/** The old device lacks the lines and the files that are marked as new. */
public class View {
  public static int made;
  public static long limit = 7; // new
  public double scale = 1.5; // new
  public Listener listener; // new
  protected int secret = 3; // new

  public View() { made++; }
  public View(long width, double height) { scale = width * height; } // new

  public static String show(View view) { return view == null ? "none" : view.name(); }
  public static String join(View a, long between, View b) { return show(a) + between + show(b); }
  public static String version() { return "26"; } // new

  public String name() { return "view"; }
  public String tint(long color, double alpha) { return color + "/" + alpha; } // new
  public String tell(Listener to) { return to == null ? "nobody" : to.hear(); } // new
  public String wrap(Shape shape) { return shape == null ? "empty" : shape.area(); } // new
  public void fail() throws Trouble { throw new Trouble(); } // new
  protected String guarded() { return "guarded"; } // new
}
