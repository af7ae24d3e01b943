package android.demo; // new file

public class BigTrouble extends Trouble {
  private static final long serialVersionUID = 1;
}
