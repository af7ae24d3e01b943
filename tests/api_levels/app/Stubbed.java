package app;

import static app.Main.step;

import android.demo.BigTrouble;
import android.demo.Box;
import android.demo.Holder;
import android.demo.Listener;
import android.demo.Shape;

/** With stubs, this does more on an old device than it can on the JVM. */
public class Stubbed {
  static class Ear implements Listener {
    @Override
    public String hear() {
      return "heard";
    }
  }

  static class Square extends Shape {
    static String side() {
      return "side";
    }
  }

  static class Crate extends Holder {}

  static String caught() {
    try {
      if (Versions.isNew()) {
        throw new BigTrouble();
      }
      throw new IllegalStateException();
    } catch (BigTrouble e) {
      return "big trouble";
    } catch (IllegalStateException e) {
      return "other";
    }
  }

  static String lambda() {
    Listener listener = () -> "lambda";
    return listener == null ? "" : "made";
  }

  static class Boxes {
    static String take(Holder holder) {
      return "taken";
    }

    /** With a stub of Holder, the old device would reject this class. */
    static String pass() {
      return Versions.isNew() ? take(new Box()) : "old";
    }
  }

  public static void main(String[] arguments) {
    step("interface", () -> new Ear().hear());
    step("lambda", Stubbed::lambda);
    step("superclass", () -> Square.class.getSuperclass().getName());
    step("initialised", Square::side);
    step("caught", Stubbed::caught);
    step("older subclass", Boxes::pass);
  }
}
