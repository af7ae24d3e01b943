package app;

import phone.time.Span;
import phone.util.ArrayBag;
import phone.util.Bag;
import phone.util.LinkedBag;
import phone.util.SafeBag;
import phone.util.SortedBag;

/** Every way in which a class can come by the methods of an emulated interface. */
final class Bags {
  private Bags() {}

  static class Plain implements Bag {
    @Override
    public int size() {
      return 1;
    }
  }

  static class Older extends Plain {
    @Override
    public Span age() {
      return new Span(super.age().seconds + 100);
    }
  }

  static class OlderAndSorted extends Older implements SortedBag {}

  static class Renamed extends Older {
    @Override
    public String describe() {
      return "renamed " + super.describe();
    }
  }

  static class OfArray extends ArrayBag {
    @Override
    public String describe() {
      return "own " + super.describe();
    }
  }

  static class OfLinked extends LinkedBag {
    @Override
    public Span age() {
      return new Span(7);
    }
  }

  static class CallsLinked extends LinkedBag {
    @Override
    public String describe() {
      return "own " + super.describe();
    }
  }

  static class OfSafe extends SafeBag {
    @Override
    public Span age() {
      return new Span(super.describe().length());
    }
  }

  interface Described extends Bag {
    @Override
    default String describe() {
      return "described " + Bag.super.describe();
    }
  }

  interface Passing extends SortedBag {
    @Override
    default String describe() {
      return SortedBag.super.describe();
    }
  }

  static class ByInterface extends Plain implements Described {}

  /** The library's class comes before the interface. */
  static class ClassFirst extends ArrayBag implements Described {}

  interface Describable {
    String describe();
  }

  static class ByOtherInterface extends ArrayBag implements Describable {}

  /** The override is in a superclass that knows nothing of bags. */
  static class Aged {
    public Span age() {
      return new Span(99);
    }
  }

  static class Inherits extends Aged implements Bag {
    @Override
    public int size() {
      return 5;
    }
  }

  static Bag[] all() {
    return new Bag[] {
      new ArrayBag(), new LinkedBag(), new SafeBag(), new Plain(), new Older(),
      new OlderAndSorted(), new Renamed(), new OfArray(), new OfLinked(), new CallsLinked(),
      new OfSafe(), new ByInterface(), new ClassFirst(), new ByOtherInterface(), new Inherits(),
      () -> 6, (SortedBag) () -> 7, (Described) () -> 8, (Passing) () -> 9
    };
  }
}
