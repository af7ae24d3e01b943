package app;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.ParameterizedType;
import java.util.List;
import java.util.function.Function;
import phone.function.Rule;
import phone.time.Span;
import phone.time.Ticker;
import phone.time.Unit;
import phone.util.Bag;
import phone.util.SortedBag;
import phone.util.Stamp;

/** Uses nothing that an old device lacks, once it is desugared. */
@Main.Every(value = Unit.MINUTE, type = Span[].class)
public final class Main {
  static List<Span> spans;

  private Main() {}

  @Retention(RetentionPolicy.RUNTIME)
  @interface Every {
    Unit value();

    Class<?> type();
  }

  static class Same extends Stamp {
    Same() {
      super(5);
    }
  }

  static class Later extends Same {
    @Override
    public Span toSpan() {
      return new Span(super.toSpan().seconds + 1);
    }
  }

  interface Counting extends Ticker {}

  static class Counter implements Counting {
    long count;

    @Override
    public Span tick() {
      return new Span(++count);
    }
  }

  static class Doubler extends Counter {
    @Override
    public Span twice() {
      return new Span(2 * super.twice().seconds);
    }
  }

  static class ThroughInterface implements Counting, Rule {
    @Override
    public Span tick() {
      return new Span(1);
    }

    @Override
    public Span twice() {
      return new Span(10 + Counting.super.twice().seconds);
    }

    @Override
    public int apply(int value) {
      return value + 3;
    }

    @Override
    public int applyTwice(int value) {
      return -Rule.super.applyTwice(value);
    }
  }

  public static void main(String[] arguments) throws Exception {
    renamedTypes();
    defaultMethods();
    retargetedMembers();
    emulatedInterfaces();
  }

  static void renamedTypes() throws Exception {
    Every every = Main.class.getAnnotation(Every.class);
    System.out.println((every.value() == Unit.MINUTE) + " " + (every.type() == Span[].class));
    var generic = (ParameterizedType) Main.class.getDeclaredField("spans").getGenericType();
    System.out.println(generic.getActualTypeArguments()[0] == Span.class);
    Object grid = new Span[1][2];
    System.out.println(grid instanceof Span[][]);
    Function<Span, Stamp> from = Stamp::from;
    System.out.println(from.apply(new Span(3)).seconds);
  }

  static void defaultMethods() {
    Ticker[] tickers = {
      Ticker.fixed(2), new Counter(), new Doubler(), new ThroughInterface(), () -> new Span(8)
    };
    for (Ticker ticker : tickers) {
      System.out.println(ticker.twice());
    }
    for (Rule rule : new Rule[] {value -> value + 1, new ThroughInterface()}) {
      System.out.println(rule.applyTwice(1) + " " + Rule.applyToZero(rule));
    }
  }

  static void retargetedMembers() {
    for (Stamp stamp : new Stamp[] {Stamp.EPOCH, Stamp.from(new Span(2)), new Same(), new Later()}) {
      System.out.println(stamp.toSpan() + " " + stamp.label(10) + " " + stamp.copy().seconds);
    }
    System.out.println(new Same().toSpan() + " " + new Later().label(2) + " " + Later.EPOCH.seconds);
  }

  static void emulatedInterfaces() {
    Function<Bag, String> describe = Bag::describe;
    for (Bag bag : Bags.all()) {
      System.out.println(bag.describe() + ", " + bag.age() + ", " + Bag.sizeOf(bag));
      System.out.println(describe.apply(bag));
      if (bag instanceof SortedBag sorted) {
        System.out.println(sorted.describe() + ", " + sorted.age());
      }
    }
    System.out.println(new Bags.Plain().describe() + ", " + new Bags.OfArray().age());
    System.out.println(new Bags.ClassFirst().describe() + ", " + new Bags.OfSafe().describe());
    Bags.Describable describable = new Bags.ByOtherInterface();
    Bags.Described described = new Bags.ClassFirst();
    System.out.println(describable.describe() + ", " + described.describe());
  }
}
