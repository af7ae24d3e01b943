// Every form of dup, pop and swap. Each digit is one value left on the stack, top first.
// release: 8
package stack_ops;

class Main {
  static void i(int value) { System.out.print(value); }

  static void l(long value) { System.out.print(value + "L"); }

  static void end() { System.out.println(); }

  public static void main(String[] args) {
    Stack.narrow(1, 2, 3, 4);
    Stack.wide(1, 2, 3, 4);
    System.out.println(Stack.acrossLoop(5) + " " + Stack.overlappingLocals(1L << 40, 3));
    System.out.println(Stack.swapsUninitialised("text"));
  }
}
