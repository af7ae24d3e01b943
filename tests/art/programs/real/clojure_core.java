// A large real program: Clojure's compiled core library, which javac did not write.
// library: clojure spec.alpha
package clojure_core;

import clojure.java.api.Clojure;
import clojure.lang.IFn;

class Main {
  // Calls of functions only: anything else would make Clojure generate class files.
  static final String[] FORMS = {
    "(reduce + (map * (range 1 200) (iterate inc 1/3)))",
    "(apply *' (range 1 40))",
    "(sort-by val > (frequencies (seq \"abbcccdddd\")))",
    "(into (sorted-map) (group-by count (re-seq (re-pattern \"\\\\w+\") \"a bb cc d eee\")))",
    "(transduce (comp (filter odd?) (map inc) (partition-all 3) (take 4)) conj (range))",
    "(update-in (assoc-in (hash-map) [:a :b] 1.5) [:a :b] (partial * 4) 2M)",
    "(hash (zipmap (range 2000) (cycle [:x \"y\" 3.0 nil])))",
    "(subvec (persistent! (reduce conj! (transient []) (range 5000))) 4990)",
    "(mapv (juxt quot rem mod bit-xor bit-shift-left unchecked-multiply) [-7 9 1000000007] [2 -4 33])",
    "(swap! (atom (sorted-set 3 1 2)) into (flatten (interleave [[9 [8]] 7] (repeat 5))))",
    "(clojure.string/replace (clojure.string/join \", \" (reductions + (range 9))) \"1\" \"one\")",
    "(clojure.walk/postwalk identity (read-string \"{:a [1 #{2} (3 4N)] b \\\\c}\"))",
    "(+ 9223372036854775807 1)",
    "(nth (list 1 2) 5)"
  };

  static IFn core(String name) {
    return Clojure.var("clojure.core", name);
  }

  static Object evaluate(Object form) {
    if (form instanceof clojure.lang.Symbol name) {
      return core("deref").invoke(name.getNamespace() == null ? core(name.getName()) : Clojure.var(name));
    }
    if (!(form instanceof clojure.lang.ISeq call)) {
      return form;
    }
    java.util.List<Object> arguments = new java.util.ArrayList<>();
    for (clojure.lang.ISeq rest = call.next(); rest != null; rest = rest.next()) {
      arguments.add(evaluate(rest.first()));
    }
    return core("apply").invoke(evaluate(call.first()), arguments);
  }

  public static void main(String[] args) {
    for (String form : FORMS) {
      try {
        System.out.println(core("pr-str").invoke(evaluate(Clojure.read(form))));
      } catch (ArithmeticException | IndexOutOfBoundsException e) {
        System.out.println(e.getClass().getName());
      }
    }
  }
}
