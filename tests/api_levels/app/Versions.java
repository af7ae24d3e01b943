package app;

import static android.os.Build.VERSION.SDK_INT;
import static app.Main.step;

class Versions {
  static boolean isNew() {
    return SDK_INT >= 26;
  }

  static String around() {
    String text = "";
    text += SDK_INT < 21 ? "dead" : "a";
    text += SDK_INT <= 20 ? "dead" : "b";
    text += SDK_INT == 20 ? "dead" : "c";
    text += 21 > SDK_INT ? "dead" : "d";
    text += 20 < SDK_INT ? "e" : "dead";
    text += SDK_INT > 0 ? "f" : "dead";
    text += SDK_INT <= 21 ? "g" : "G";
    text += SDK_INT == 21 ? "h" : "H";
    text += 21 < SDK_INT ? "I" : "i";
    text += SDK_INT != 26 ? "j" : "J";
    try {
      return text + (SDK_INT >= 21 ? "k" : "dead");
    } catch (RuntimeException e) {
      return "caught";
    }
  }

  static void run() {
    step("versions", Versions::around);
  }
}
