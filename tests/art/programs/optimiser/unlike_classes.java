// Classes are merged although their fields, constructors, overrides and initialisers differ.
// layout: shrunk
// traces: retraced
// variant: on | |
// variant: off | --disable-pass merge-horizontally |
// keep: -keepnames class unlike_classes.Task
// dex if shrunk off: (?s)(Superclass *: 'Lunlike_classes/Task;'.*){3}
// no dex if shrunk on: (?s)(Superclass *: 'Lunlike_classes/Task;'.*){2}
package unlike_classes;

abstract class Task {
  Task(int effort) {
    if (effort < 0) {
      throw new IllegalArgumentException();
    }
    System.out.println("begins as " + kind());
  }

  abstract int run(int n);

  String kind() {
    return "plain";
  }
}

class Adding extends Task {
  final int amount;

  Adding(int amount) {
    super(amount);
    this.amount = amount;
  }

  @Override
  int run(int n) {
    return n + amount;
  }
}

class Scaling extends Task {
  final int factor;

  Scaling(int factor) {
    super(factor);
    this.factor = factor;
  }

  @Override
  int run(int n) {
    return n * factor;
  }

  @Override
  String kind() {
    return "scaling";
  }
}

class Chained extends Task {
  final int rounds;
  final Adding inner;

  Chained(int rounds) {
    super(1);
    this.rounds = rounds + 1;
    inner = new Adding(rounds);
  }

  @Override
  int run(int n) {
    return inner.run(n) - rounds;
  }
}

class Up implements Runnable {
  static final Up ONLY = new Up();

  @Override
  public void run() {
    System.out.println(this == ONLY ? "up" : "another");
  }
}

class Down implements Runnable {
  static final Down ONLY = new Down();

  @Override
  public void run() {
    System.out.println(this == ONLY ? "down" : "another");
  }
}

class Main {
  static Task make(int which, int n) {
    return which == 0 ? new Adding(n) : which == 1 ? new Scaling(n) : new Chained(n);
  }

  public static void main(String[] args) {
    for (int i = 0; i < 6; i++) {
      try {
        Task task = make(i % 3, 3 - 6 * (i / 3));
        System.out.println(task.kind() + task.run(i));
      } catch (IllegalArgumentException e) {
        for (StackTraceElement frame : e.getStackTrace()) {
          System.out.println("\tat " + frame);
        }
      }
    }
    for (Runnable each : new Runnable[] {Up.ONLY, Down.ONLY}) {
      each.run();
    }
  }
}
