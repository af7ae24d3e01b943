package app;

import static app.Main.step;

import android.demo.Button;
import android.demo.Circle;
import android.demo.Trouble;
import android.demo.View;

class Types {
  static View kept;

  static Object nothing() {
    return null;
  }

  static Object view() {
    return Versions.isNew() ? new Button("b") : new View();
  }

  static View returned() {
    return Versions.isNew() ? new Button("returned") : new View();
  }

  /** The button is a View twice, within a lock and a try range, and then a Button again. */
  static String usedAsOlder(Object lock) {
    String text = "before";
    synchronized (lock) {
      try {
        Button button = new Button("c");
        text = "made";
        kept = button;
        text = View.join(button, 1L << 33, button);
        return text + button.label + ((View) button).name() + button.press();
      } catch (NoClassDefFoundError e) {
        return text;
      }
    }
  }

  static String merged(int rounds) {
    View view = new View();
    String text = "";
    for (int i = 0; i < rounds; i++) {
      text += View.show(view);
      if (Versions.isNew()) {
        view = new Button("" + i);
      }
    }
    return text;
  }

  static Object thrown() {
    throw new Trouble();
  }

  static void run() {
    step("cast", () -> ((Button) view()).label);
    step("bad cast", () -> (Circle) view());
    step("cast of null", () -> (Button) nothing());
    step("cast of the constant null", () -> (Button) null);
    step("test", () -> view() instanceof Button);
    step("test of null", () -> nothing() instanceof Button);
    step("test for an array", () -> view() instanceof Button[]);
    step("class", () -> Button.class.getName() + Button[][].class.getName());
    step("array", () -> Versions.isNew() ? ((Object) new Button[2]).getClass() : "old");
    step("arrays", () -> ((Object) new Button[2][3][]).getClass());
    step("returned", () -> returned().name());
    step("used as older", () -> usedAsOlder(new Object()));
    step("merged", () -> merged(3));
    step("thrown", Types::thrown);
  }
}
