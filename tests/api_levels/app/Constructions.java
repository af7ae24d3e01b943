package app;

import static app.Main.step;

import android.demo.Button;
import android.demo.Loud;
import android.demo.View;

class Constructions {
  static class Wrapper {
    final View view;

    Wrapper(View view) {
      this.view = view;
    }

    Wrapper(int number) {
      this(new Button(number > 0 ? "positive" : "other"));
    }
  }

  static String say(String text) {
    System.out.println("argument " + text);
    return text;
  }

  static String refuse() {
    throw new IllegalStateException();
  }

  static Object unused() {
    new Button("unused");
    return "done";
  }

  static Object switched(int number) {
    return new Button(
            switch (number) {
              case 1 -> "one";
              case 2 -> throw new IllegalArgumentException();
              default -> say("many");
            })
        .label;
  }

  static Object wide(long[] longs, double[] doubles, int i) {
    return new View(longs[i] += 2L << i, doubles[i]++ * (float) longs[i] + -i).scale;
  }

  static void run() {
    step("initialised before its argument", () -> new Loud(say("loud")) != null);
    step("argument throws", () -> new Button(refuse()));
    step("nested", () -> new Button(new Button(say("inner")).press()).label);
    step("new constructor of an old class", () -> new View(3, say("four").length()).scale);
    step("before this()", () -> new Wrapper(1).view.name());
    step("unused", Constructions::unused);
    step("switch", () -> switched(1) + " " + switched(3));
    step("switch throws", () -> switched(2));
    step("wide", () -> wide(new long[] {1, 2}, new double[] {3, 4}, 1));
    step("no further object", () -> View.made);
  }
}
