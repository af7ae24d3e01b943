// What a library like Gson reads of kept members stays true when other classes are renamed.
// layout: shrunk
// keep: -keepattributes Signature,InnerClasses,EnclosingMethod,RuntimeVisibleAnnotations
// keep: -if class kept_attributes.* -keepclassmembers,allowobfuscation class kept_attributes.<1> { @kept_attributes.Main$Named <fields>; }
// keep: -keep,allowobfuscation,allowshrinking class kept_attributes.Main$Token
// keep: -keep,allowobfuscation,allowshrinking class * extends kept_attributes.Main$Token
// no dex if shrunk: kept_attributes/Main.(Part|Model)
package kept_attributes;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.util.List;

class Main {
  enum Style {
    PLAIN,
    FANCY
  }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Named {
    String value();

    Style style() default Style.FANCY;
  }

  static class Part {}

  static class Model {
    @Named("parts")
    List<Part> items;
  }

  abstract static class Token<T> {}

  static Field onlyField(Class<?> type) {
    return type.getDeclaredFields()[0];
  }

  public static void main(String[] args) {
    Field field = onlyField(new Model().getClass());
    Named named = field.getAnnotation(Named.class);
    System.out.println(named.value() + " " + named.style());
    ParameterizedType list = (ParameterizedType) field.getGenericType();
    System.out.println(list.getActualTypeArguments()[0] == Part.class);
    Class<?> token = new Token<Model>() {}.getClass();
    ParameterizedType parent = (ParameterizedType) token.getGenericSuperclass();
    System.out.println((parent.getActualTypeArguments()[0] == Model.class) + " " + token.isAnonymousClass());
  }
}
