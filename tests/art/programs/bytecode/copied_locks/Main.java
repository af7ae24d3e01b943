// Locks that are left through another copy of the object, as ProGuard leaves Kotlin's synchronized.
// ART's verifier must be able to pair them.
// release: 8
// d8 fails: its locks do not pass the verifier in all of these
package copied_locks;

class Main {
  public static void main(String[] args) {
    Object lock = "lock";
    Locks.storedTwice(lock);
    Locks.otherLocal(lock, 2);
    Locks.castCopy(lock);
    Locks.loadedAgain();
    System.out.println(Thread.holdsLock(lock) + " " + Thread.holdsLock(String.class));
  }
}
