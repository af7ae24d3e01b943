// Lambdas that capture different classes share one class.
// layout: shrunk
// keep: -dontobfuscate
// variant: on | |
// variant: off | --disable-pass merge-horizontally |
// no dex if shrunk on: Class descriptor  : 'Llambda_merging/Main\$-2;
// dex if shrunk off: Class descriptor  : 'Llambda_merging/Main\$-2;
package lambda_merging;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

class Main {
  public static void main(String[] args) throws Exception {
    String text = "text" + args.length;
    List<String> list = new ArrayList<>(List.of("a", "b"));
    StringBuilder builder = new StringBuilder("builder");
    List<Callable<Object>> calls = new ArrayList<>();
    calls.add(() -> text.toUpperCase());
    calls.add(() -> list.get(1));
    calls.add(() -> builder.reverse());
    for (Callable<Object> call : calls) {
      System.out.println(call.call());
    }
  }
}
