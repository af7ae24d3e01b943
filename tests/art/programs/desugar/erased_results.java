// A method reference whose erased result is unboxed and then widened.
// d8 fails: it casts the Integer to Long.
package erased_results;

import java.util.*;
import java.util.function.*;

class Main {
  public static void main(String[] args) {
    LongSupplier widened = Optional.of(8)::get;
    IntToDoubleFunction element = Arrays.asList(1.5f, 2.5f)::get;
    BooleanSupplier flag = Optional.of(true)::get;
    System.out.println(widened.getAsLong() + " " + element.applyAsDouble(1) + " " + flag.getAsBoolean());
  }
}
