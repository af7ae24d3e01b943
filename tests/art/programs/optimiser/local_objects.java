// The fields of an object that never leaves a method go through loops and handlers.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass local-objects |
// no dex if shrunk on: local_objects/Main\$Counter;
// dex if shrunk off: local_objects/Main\$Counter;
package local_objects;

class Main {
  static class Counter {
    final long step;
    long total;
    String last;

    Counter(long step) {
      this.step = step;
    }
  }

  public static void main(String[] args) {
    Counter counter = new Counter(args.length + 3);
    for (int i = 2; i > -2; i--) {
      try {
        counter.total += counter.step;
        counter.last = "quotient " + 6 / i;
        counter.total++;
      } catch (ArithmeticException e) {
        System.out.println(counter.last + " " + counter.total);
      }
    }
    System.out.println(counter.last + " " + counter.total);
  }
}
