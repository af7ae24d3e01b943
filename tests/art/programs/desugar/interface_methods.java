// Default, static and private interface methods, and which one a class inherits.
// dex if api<24: interface_methods\.Greeter\$-CC\.\$default\$greet:\(Linterface_methods/Greeter;\)
// dex if api<24: interface_methods\.Greeter\$-CC\.\$private\$decorate:\(Linterface_methods/Greeter;J
// dex if api<24: interface_methods\.Greeter\$-CC\.create:\(\)
// no dex if api<24: Greeter\$-CC\.-\$\$Nest
// no dex if api>=24: interface_methods\.Greeter\$-CC
package interface_methods;

import java.util.function.Supplier;

interface Greeter {
  String name();

  default String greet() { return decorate(1L << 33, name()) + prefix(); }

  default Supplier<String> later() { return () -> decorate(2, greet()); }

  default Supplier<String> reference() { return this::secret; }

  default int[] copy(int[] array) { return array.clone(); }

  default String viaNested() {
    return new Object() { String call() { return secret() + prefix(); } }.call();
  }

  private String decorate(long number, String text) { return "<" + number + text + ">"; }

  private String secret() { return "secret"; }

  private static String prefix() { return "*"; }

  static Greeter create() { return () -> "lambda" + prefix(); }

  /** Would collide with the moved default method if names were not prefixed. */
  static String greet(Greeter other) { return "static"; }
}

interface Top { default String who() { return "top"; } }
interface Left extends Top { @Override default String who() { return "left>" + Top.super.who(); } }
interface Right extends Top {}
interface Again extends Top { @Override String who(); }
interface Other { default String who() { return "other"; } }

class OnlyTop implements Top {}
class Diamond implements Right, Left {}
class Refined extends OnlyTop implements Left {}
class StillLeft extends Diamond implements Top, Right {}
class Concrete { public String who() { return "class"; } }
class ClassWins extends Concrete implements Left {}
abstract class Abstract implements Right {}
class ThroughAbstract extends Abstract { @Override public String who() { return "sub>" + super.who(); } }
abstract class Reabstracted implements Again {}
class Implemented extends Reabstracted { @Override public String who() { return "again"; } }
class Chooses implements Right, Other {
  @Override public String who() { return Right.super.who() + Other.super.who(); }
}
enum Constant implements Left { ONLY }

interface Source<T> { default T get() { return null; } }
interface TextSource extends Source<String> { @Override default String get() { return "bridged"; } }

interface Noisy {
  int VALUE = Main.say("Noisy initialised");

  static void touch() { Main.say("touched"); }
}

class Main {
  static int say(String text) {
    System.out.println(text);
    return 1;
  }

  public static void main(String[] args) {
    Greeter greeter = Greeter.create();
    Supplier<Greeter> staticReference = Greeter::create;
    Supplier<String> defaultReference = staticReference.get()::greet;
    say(greeter.greet() + greeter.later().get() + greeter.reference().get() + greeter.viaNested());
    say(defaultReference.get() + Greeter.greet(greeter) + greeter.copy(new int[2]).length);
    Top[] all = {
      new OnlyTop(), new Diamond(), new Refined(), new StillLeft(), new ClassWins(),
      new ThroughAbstract(), new Implemented(), new Chooses(), Constant.ONLY, new Right() {},
      (Again) () -> "lambda"
    };
    for (Top top : all) say(top.who());
    say(new Diamond().who() + ((Abstract) all[5]).who());
    Source<String> source = new TextSource() {};
    say(source.get());
    Noisy.touch();
    say("" + Noisy.VALUE);
  }
}
