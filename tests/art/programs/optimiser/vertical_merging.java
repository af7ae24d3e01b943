// The two classes have members of the same names, and constructors of the same type.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass merge-vertically |
// no dex if shrunk on: vertical_merging/Main\$(Base|Named);
// dex if shrunk off: vertical_merging/Main\$(Base|Named);
package vertical_merging;

class Main {
  interface Named {
    String name();
  }

  abstract static class Base {
    static {
      System.out.println("initialised");
    }

    private final int size;

    Base(int size) {
      this.size = size;
      synchronized (this) {
        System.out.println(kind());
      }
    }

    abstract String kind();

    synchronized int upperSize() {
      return size;
    }
  }

  static class Only extends Base implements Named {
    private final int size;

    Only(int size) {
      super(size + 1);
      this.size = size;
    }

    @Override
    String kind() {
      return "only " + size;
    }

    @Override
    public String name() {
      return kind() + upperSize();
    }
  }

  public static void main(String[] args) {
    for (Object item : new Object[] {new Only(args.length + 1), "text"}) {
      System.out.println(item instanceof Named ? ((Named) item).name() : item instanceof Base);
    }
  }
}
