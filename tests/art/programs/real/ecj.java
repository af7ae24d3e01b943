// A large real program: Eclipse's Java compiler, compiling sources to class files.
// library: ecj
package ecj;

import java.util.*;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.*;
import org.eclipse.jdt.internal.compiler.batch.CompilationUnit;
import org.eclipse.jdt.internal.compiler.env.*;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;

class Main {
  // Android has no class files to compile against, so the program brings a java.lang.
  static final Map<String, String> JAVA_LANG =
      Map.of(
          "Object", "class Object { public Object() {} public String toString() { return null; } }",
          "String", "final class String { public int length() { return 0; } }",
          "Class", "final class Class<T> {}",
          "Throwable", "class Throwable {}",
          "Error", "class Error extends Throwable {}",
          "Exception", "class Exception extends Throwable {}",
          "RuntimeException", "class RuntimeException extends Exception {}",
          "Comparable", "interface Comparable<T> { int compareTo(T other); }");

  static final String[] SOURCES = {
    """
    class A<T extends Comparable<T>> {
      static final long BIG = (1L << 40) / 3 + 'x' - (int) 2.9e3;
      interface Step<R> { R next(R from); default R twice(R from) { return next(next(from)); } }
      private T best;
      class Inner { boolean beats(T other) { return best == null || best.compareTo(other) < 0; } }
      static <U> U pick(Step<U> step, U start) { return step.twice(start); }
      synchronized int run(int[][] grid, double scale) throws Exception {
        int sum = pick(new Step<String>() { public String next(String s) { return s; } }, "seed").length();
        rows: for (int[] row : grid) for (int cell : row) {
          switch (cell) { case 1: case 2: continue rows; case 1000: break rows; default: sum += cell * scale; }
          try { if (sum > BIG) throw new Exception(); } catch (RuntimeException | Error e) { sum--; } finally { sum ^= 5; }
        }
        return new Object() { int of(int n) { return n > 0 ? n : -n; } }.of(sum);
      }
    }
    """,
    "class A { int f(long n) { int x; if (n > 0) return x; String s = n; throw new Exception(); } }",
    "class A { void f( { int[] a = {1, 2; } }"
  };

  static class Library implements INameEnvironment {
    @Override
    public NameEnvironmentAnswer findType(char[][] name) {
      return findType(name[name.length - 1], Arrays.copyOf(name, name.length - 1));
    }

    @Override
    public NameEnvironmentAnswer findType(char[] name, char[][] place) {
      String text = JAVA_LANG.get(new String(name));
      if (text == null || !CharOperation.toString(place).equals("java.lang")) {
        return null;
      }
      return new NameEnvironmentAnswer(unit(new String(name), "package java.lang; public " + text), null);
    }

    @Override
    public boolean isPackage(char[][] parent, char[] name) {
      return List.of("java", "lang").contains(new String(name));
    }

    @Override
    public void cleanup() {}
  }

  static ICompilationUnit unit(String name, String text) {
    return new CompilationUnit(text.toCharArray(), name + ".java", "UTF-8");
  }

  static void print(CompilationResult result) {
    if (result.hasProblems()) {
      Arrays.stream(result.getProblems()).forEach(problem -> System.out.println(problem.getMessage()));
    }
    Map<String, Integer> hashes = new TreeMap<>();
    for (ClassFile file : result.getClassFiles()) {
      hashes.put(new String(file.fileName()), Arrays.hashCode(file.getBytes()));
    }
    System.out.println(hashes);
  }

  public static void main(String[] args) {
    var options =
        new CompilerOptions(
            Map.of(
                CompilerOptions.OPTION_Compliance, "1.8",
                CompilerOptions.OPTION_Source, "1.8",
                CompilerOptions.OPTION_TargetPlatform, "1.8"));
    for (String source : SOURCES) {
      new org.eclipse.jdt.internal.compiler.Compiler(
              new Library(),
              DefaultErrorHandlingPolicies.proceedWithAllProblems(),
              options,
              Main::print,
              new DefaultProblemFactory(Locale.ROOT))
          .compile(new ICompilationUnit[] {unit("A", source)});
    }
  }
}
