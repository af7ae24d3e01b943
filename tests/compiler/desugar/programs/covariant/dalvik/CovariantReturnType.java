package dalvik.annotation.codegen;

import java.lang.annotation.Repeatable;

@Repeatable(CovariantReturnType.CovariantReturnTypes.class)
public @interface CovariantReturnType {
  Class<?> returnType();

  int presentAfter();

  @interface CovariantReturnTypes {
    CovariantReturnType[] value();
  }
}
