// A value that has been used is not null, except in the handler of that use.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass null-checks |
// no dex if shrunk on: known_objects: null
// dex if shrunk off: known_objects: null
package known_objects;

class Main {
  static void look(String text) {
    try {
      System.out.println(text.trim());
      System.out.println(text == null ? "known_objects: null" : "text");
    } catch (NullPointerException e) {
      System.out.println(text == null);
    }
  }

  public static void main(String[] args) {
    for (String text : new String[] {" a", null}) {
      look(text);
    }
  }
}
