package android.demo; // new file

public class Loud {
  static { System.out.println("Loud is initialised"); }

  public Loud(String text) { System.out.println("Loud is made of " + text); }
}
