package dexlab.backports;

public final class CharSequenceBackports {
  @Backport(owner = CharSequence.class, api = 34)
  public static int compare(CharSequence a, CharSequence b) {
    int common = Math.min(a.length(), b.length());
    for (int i = 0; i < common; i++) {
      int difference = a.charAt(i) - b.charAt(i);
      if (difference != 0) {
        return difference;
      }
    }
    return a.length() - b.length();
  }
}
