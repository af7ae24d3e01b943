package dexlab.backports;

public final class CharacterBackports {
  @Backport(owner = Character.class, api = 24)
  public static int hashCode(char value) {
    return value;
  }

  @Backport(owner = Character.class, api = 35)
  public static String toString(int codePoint) {
    return new String(Character.toChars(codePoint));
  }
}
