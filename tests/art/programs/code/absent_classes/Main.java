// Code for newer devices, in classes that an older one must still load. The classes in the package
// `absent` are in the library, and not on the device.
// no dex: Main\.asInterface:.*\n(?:\w{6}: .*\n)*?.*check-cast
// no dex: Main\.ownClasses:.*\n(?:\w{6}: .*\n)*?.*check-cast
// dex if release api>=24: Main\.exact:.*\n(?:\w{6}: .*\n)*?.*filled-new-array
// d8 fails: it needs a database of API levels for this
package absent_classes;

import absent_classes.absent.NewBase;
import absent_classes.absent.NewException;
import absent_classes.absent.NewListener;
import absent_classes.absent.NewThing;

class Main {
  static boolean isNew;
  static NewException lastError;
  static NewThing lastThing;
  static NewException[] errors;
  static Derived derived;
  static Present present;
  RuntimeException stored;

  static class Derived extends NewException {
    private static final long serialVersionUID = 1;
  }

  static class Present extends IllegalStateException {
    private static final long serialVersionUID = 1;
  }

  static NewException make() {
    return new NewException();
  }

  static RuntimeException fromCall() {
    return isNew ? make() : null;
  }

  static RuntimeException fromField() {
    return lastError;
  }

  static RuntimeException fromParameter(NewException error) {
    return error;
  }

  static RuntimeException fromElement() {
    return isNew ? errors[0] : new IllegalStateException();
  }

  static RuntimeException constructed() {
    return isNew ? new NewException() : null;
  }

  static RuntimeException cast(Object error) {
    return isNew ? (NewException) error : null;
  }

  static synchronized RuntimeException ofSubclass() {
    try {
      return derived;
    } finally {
      isNew = false;
    }
  }

  static RuntimeException[] asArray() {
    return errors;
  }

  // The declared class is absent too, so null must not meet the cast.
  static NewBase asAbsentClass() {
    return lastThing;
  }

  static NewListener asAbsentInterface() {
    return isNew ? lastThing : null;
  }

  static Runnable asInterface() {
    return lastThing;
  }

  static RuntimeException ownClasses() {
    return present;
  }

  // In both, the load could be replaced by the value that was just stored.
  RuntimeException afterStore(NewException error) {
    stored = error;
    return stored;
  }

  RuntimeException[] inArray(NewException error) {
    stored = error;
    return new RuntimeException[] {stored};
  }

  static RuntimeException[] exact(RuntimeException error) {
    return new RuntimeException[] {error};
  }

  public static void main(String[] args) {
    System.out.println(fromCall() + " " + fromField() + " " + fromParameter(null) + " " + fromElement());
    System.out.println(constructed() + " " + cast("") + " " + ofSubclass() + " " + (asArray() == null));
    System.out.println((asAbsentClass() == null) + " " + (asAbsentInterface() == null));
    System.out.println(asInterface() + " " + ownClasses() + " " + exact(null).length);
  }
}
