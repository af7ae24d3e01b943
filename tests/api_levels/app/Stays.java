package app;

import static app.Main.step;

import android.demo.View;
import java.lang.invoke.MethodHandles;

/** What no other class could do for this one. */
class Stays extends View {
  Stays() {}

  Stays(long width) {
    super(width, 2);
  }

  String protectedCall() {
    return guarded();
  }

  int protectedField() {
    return secret;
  }

  String superCall() {
    return super.tint(1, 2);
  }

  static Object caller() {
    return MethodHandles.lookup().lookupClass();
  }

  static void run() {
    step("protected call", () -> new Stays().protectedCall());
    step("protected field", () -> new Stays().protectedField());
    step("super call", () -> new Stays().superCall());
    step("super constructor", () -> new Stays(4).name());
    step("caller", Stays::caller);
  }
}
