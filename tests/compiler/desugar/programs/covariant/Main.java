package covariant;

import dalvik.annotation.codegen.CovariantReturnType;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.TreeSet;

class Main {
  abstract static class Base {
    @Deprecated
    @CovariantReturnType(returnType = String.class, presentAfter = 25)
    @CovariantReturnType(returnType = CharSequence.class, presentAfter = 28)
    public abstract Object repeated(long value) throws Exception;

    @CovariantReturnType(returnType = Long.class, presentAfter = 25)
    public Number single(long value) {
      return value;
    }
  }

  static class Derived extends Base {
    @Override
    public Object repeated(long value) {
      return "derived" + value;
    }
  }

  public static void main(String[] args) throws Exception {
    Set<String> lines = new TreeSet<>();
    for (Method method : Base.class.getDeclaredMethods()) {
      lines.add(method.getReturnType().getSimpleName() + " " + method.invoke(new Derived(), 7L)
          + " " + method.isBridge() + " " + method.getAnnotations().length
          + " " + method.getExceptionTypes().length);
    }
    for (String line : lines) {
      System.out.println(line);
    }
  }
}
