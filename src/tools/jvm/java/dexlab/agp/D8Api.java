package dexlab.agp;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The parts of D8's published API that dexlab uses, by reflection. The rest of Google's jar is
 * obfuscated, so methods are looked up in the API's types, never in the class of an object.
 */
final class D8Api {
  private final ClassLoader loader;

  D8Api(ClassLoader loader) {
    this.loader = loader;
  }

  Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName("com.android.tools.r8." + name, false, loader);
  }

  Method method(String type, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    return type(type).getMethod(name, parameters);
  }

  /** The level is "info" or "warning". */
  void report(Object handler, String level, String message) throws ReflectiveOperationException {
    Object diagnostic = constant("Diagnostic",
        Map.of("getDiagnosticMessage", message, "getOrigin",
            method("origin.Origin", "unknown").invoke(null), "getPosition",
            type("position.Position").getField("UNKNOWN").get(null)));
    method("DiagnosticsHandler", level, type("Diagnostic")).invoke(handler, diagnostic);
  }

  /** An object of an interface, whose methods return these values. */
  Object constant(String type, Map<String, Object> values) throws ClassNotFoundException {
    return Proxy.newProxyInstance(
        loader, new Class<?>[] {type(type)}, (self, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return method.invoke(values, arguments);
          }
          if (!values.containsKey(method.getName())) {
            throw new UnsupportedOperationException("dexlab does not provide " + method);
          }
          return values.get(method.getName());
        });
  }

  Object pathOrigin(Path path) throws ReflectiveOperationException {
    return type("origin.PathOrigin").getConstructor(Path.class).newInstance(path);
  }

  /** Null unless the origin is a file of its own. */
  Path pathOf(Object origin) throws ReflectiveOperationException {
    boolean isFile = type("origin.PathOrigin").isInstance(origin);
    return isFile ? (Path) method("origin.PathOrigin", "getPath").invoke(origin) : null;
  }

  void addClassPath(Object builder, Path folder) throws ReflectiveOperationException {
    method("D8Command$Builder", "addClasspathFiles", Collection.class)
        .invoke(builder, List.of(folder));
  }

  boolean enablesAllAssertions(Object configuration) throws ReflectiveOperationException {
    return configuration != null
        && (Boolean) method("AssertionsConfiguration", "isCompileTimeEnabled").invoke(configuration)
        && method("AssertionsConfiguration", "getValue").invoke(configuration) == null;
  }

  /** The texts of a StartupProfileProvider, or null if it gives anything but plain texts. */
  List<String> startupProfiles(Object provider) throws ReflectiveOperationException {
    List<String> texts = new ArrayList<>();
    List<Method> otherCalls = new ArrayList<>();
    Object parser = spy("profile.art.HumanReadableArtProfileParserBuilder", otherCalls);
    Class<?> builderType = type("startup.StartupProfileBuilder");
    Object builder =
        Proxy.newProxyInstance(loader, new Class<?>[] {builderType}, (self, method, arguments) -> {
          if (method.getName().equals("addHumanReadableArtProfile")) {
            texts.add(read(arguments[0]));
            accept(arguments[1], parser);
          } else {
            otherCalls.add(method);
          }
          return self;
        });
    method("startup.StartupProfileProvider", "getStartupProfile", builderType)
        .invoke(provider, builder);
    return otherCalls.isEmpty() ? texts : null;
  }

  static void accept(Object consumer, Object value) throws ReflectiveOperationException {
    Consumer.class.getMethod("accept", Object.class).invoke(consumer, value);
  }

  private Object spy(String builderType, List<Method> calls) throws ClassNotFoundException {
    return Proxy.newProxyInstance(
        loader, new Class<?>[] {type(builderType)}, (self, method, arguments) -> {
          calls.add(method);
          return self;
        });
  }

  private String read(Object text) throws ReflectiveOperationException, IOException {
    try (InputStream in = (InputStream) method("TextInputStream", "getInputStream").invoke(text)) {
      return new String(
          in.readAllBytes(), (Charset) method("TextInputStream", "getCharset").invoke(text));
    }
  }
}
