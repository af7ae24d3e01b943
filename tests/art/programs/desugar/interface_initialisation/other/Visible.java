package interface_initialisation.other;

import interface_initialisation.Main;

interface Hidden {
  String SHADOWED = Main.note("Hidden");
  String OTHER = Main.note("Hidden, second field");

  default void hidden() {}
}

public interface Visible extends Hidden {
  String SHADOWED = Main.note("Visible, which has no default method");
}
