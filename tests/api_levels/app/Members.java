package app;

import static app.Main.step;

import android.demo.Box;
import android.demo.Button;
import android.demo.Circle;
import android.demo.Listener;
import android.demo.View;

class Members {
  static class Hidden extends View {}

  public static class Own extends View {
    @Override
    public String tint(long color, double alpha) {
      return "own";
    }
  }

  interface Tinted {
    default String twice(View view) {
      return view.tint(1, 2) + view.tint(3, 4);
    }
  }

  static String hear(Listener listener) {
    return listener.hear();
  }

  static void run() {
    step("old", () -> new View().name());
    step("static", () -> View.version());
    step("reference", Versions.isNew() ? View::version : () -> "old");
    step("virtual", () -> new View().tint(1L << 40, 0.5));
    step("null receiver", () -> Versions.isNew() ? ((View) null).tint(1, 2) : "old");
    step("static field", () -> View.limit += 5);
    step("field", () -> new View().scale *= 3);
    step("interface", () -> new View().tell(new View().listener));
    step("interface call", () -> Versions.isNew() ? hear(new Stubbed.Ear()) : "old");
    step("subclass for its superclass", () -> new View().wrap(new Circle()));
    step("null for a new class", () -> new View().wrap(null));
    step("through a hidden subclass", () -> new Hidden().tint(5, 6) + Hidden.version());
    step("field of a hidden subclass", () -> new Hidden().scale);
    step("declared by the program", () -> new Own().tint(5, 6));
    step("overridden", () -> ((View) new Own()).tint(5, 6));
    step("from a later superclass", () -> new Box().held());
    step("in a default method", () -> new Tinted() {}.twice(new View()));
    step("new class", () -> new Button("a").press());
  }
}
