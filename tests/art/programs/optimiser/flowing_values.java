// A value is followed through chains of calls and fields, and a constant object is known by its field.
// layout: shrunk
// variant: on | |
// variant: off | --disable-pass arguments |
// no dex if shrunk on: never shown
// dex if shrunk off: never shown
package flowing_values;

class Main {
  static final Object QUICK = new Object();
  static final Object SLOW = new Object();
  static final Object ALIAS = QUICK;
  static Object mode;

  static int outer(Object how, int depth) {
    return depth > 0 ? outer(how, depth - 1) + middle(how, depth) : middle(how, 0);
  }

  static int middle(Object how, int depth) {
    return depth > 5 ? middle(how, depth - 1) + inner(how, depth) : inner(how, depth) + 1;
  }

  static int inner(Object how, int depth) {
    if (how == SLOW) {
      System.out.println("never shown");
    }
    mode = how;
    return depth > 7 ? inner(how, depth - 1) + inner(how, depth - 2) : how == ALIAS ? depth : -1;
  }

  static void takesBuilder(StringBuilder builder, int depth) {
    if (depth > 0) {
      takesBuilder(builder, depth - 1);
    }
    System.out.println(builder.capacity());
  }

  public static void main(String[] args) {
    System.out.println(mode == QUICK);
    System.out.println(outer(QUICK, 9) + " " + (mode == QUICK));
    Object text = "no builder";
    try {
      takesBuilder((StringBuilder) text, args.length);
    } catch (ClassCastException e) {
      System.out.println("the cast fails");
    }
  }
}
