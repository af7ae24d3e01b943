package dexlab.agp;

import dexlab.client.Answer;
import dexlab.client.Field;
import dexlab.client.NativeCompiler;
import dexlab.client.Unsupported;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gets each call that the hooked classes of the Android Gradle plug-in (AGP) make to D8's API.
 *
 * <p>A call to the builder of a command goes on to Google's builder, and is recorded too. In place
 * of {@code build()}, dexlab compiles. If it cannot, for whatever reason, Google's command is built
 * and run as if there were no hook. So every error that a user sees is D8's own, with the class and
 * the text that AGP looks for.
 *
 * <p>No class here names one of D8's, which the newest AGP keeps in a class loader below this one.
 */
public final class Hook {
  private static final NativeCompiler COMPILER = new NativeCompiler();
  /** By Google's builder. */
  private static final Map<Object, Recording> RECORDINGS =
      Collections.synchronizedMap(new WeakHashMap<>());
  /** By Google's command: what to tell the user if D8 succeeds with it. */
  private static final Map<Object, Runnable> NOTICES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final Set<String> TOLD = ConcurrentHashMap.newKeySet();

  private Hook() {}

  /** The bootstrap method of the instructions that {@code dexlab.gradle.Patcher} puts in. */
  public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type,
      MethodHandle real) throws ReflectiveOperationException {
    MethodType generic = MethodType.methodType(Object.class, Object[].class);
    int count = type.parameterCount();
    MethodHandle google = real.asFixedArity().asSpreader(Object[].class, count).asType(generic);
    MethodHandle call = MethodHandles.lookup().findStatic(Hook.class, "call",
        generic.insertParameterTypes(0, ClassLoader.class, String.class, MethodHandle.class));
    ClassLoader loader = caller.lookupClass().getClassLoader();
    return new ConstantCallSite(MethodHandles.insertArguments(call, 0, loader, name, google)
                                    .asCollector(Object[].class, count)
                                    .asType(type));
  }

  private static Object call(
      ClassLoader loader, String name, MethodHandle google, Object[] arguments) throws Throwable {
    switch (name) {
      case "builder":
        Object builder = (Object) google.invokeExact(arguments);
        RECORDINGS.put(builder, new Recording(new D8Api(loader), arguments));
        return builder;
      case "build": return build(google, arguments);
      case "run": return run(google, arguments);
      default:
        Recording recording = RECORDINGS.get(arguments[0]);
        if (recording != null) {
          recording.watch(name, arguments);
        }
        Object result = (Object) google.invokeExact(arguments);
        if (recording != null) {
          recording.add(name, Arrays.copyOfRange(arguments, 1, arguments.length));
        }
        return result;
    }
  }

  /** Null if dexlab has done the work. */
  private static Object build(MethodHandle google, Object[] arguments) throws Throwable {
    Recording recording = RECORDINGS.remove(arguments[0]);
    if (recording == null) {
      return (Object) google.invokeExact(arguments);
    }
    String topic;
    String reason;
    try {
      Answer answer = COMPILER.ask(recording.request());
      String refusal = refusalIn(answer);
      if (refusal == null) {
        new Delivery(recording, answer).deliver();
        return null;
      }
      topic = "refused input";
      reason = "dexlab refuses it: " + refusal;
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw interruption;
    } catch (InvocationTargetException failureOfAgp) {
      throw failureOfAgp.getCause();
    } catch (Unsupported unsupported) {
      topic = reason = unsupported.getMessage();
    } catch (ReflectiveOperationException failure) {
      topic = reason = "D8's API is not the one that dexlab knows: " + failure;
    }

    // An earlier compile by dexlab reported its own dependencies, so D8 needs to see what it saw.
    for (Path root : recording.impliedClassPath()) {
      recording.api.addClassPath(arguments[0], root);
    }
    Object command = (Object) google.invokeExact(arguments);
    NOTICES.put(command, notice(recording.api, recording.handler, topic, reason));
    return command;
  }

  /** AGP fails a build for an instruction that old devices lack, where D8 alone only warns. */
  private static String refusalIn(Answer answer) {
    for (Field warning : answer.all(Field.Tag.WARNING)) {
      if (warning.name.endsWith("and throws RuntimeException if it runs")) {
        return warning.name;
      }
    }
    return answer.failure();
  }

  private static Object run(MethodHandle google, Object[] arguments) throws Throwable {
    if (arguments[0] == null) {
      return null;
    }
    Runnable notice = NOTICES.remove(arguments[0]);
    Object result = (Object) google.invokeExact(arguments);
    if (notice != null) {
      notice.run();
    }
    return result;
  }

  private static Runnable notice(D8Api api, Object handler, String topic, String reason) {
    return () -> {
      String text = "dexlab: Google's D8 is used for some of the work, because " + reason;
      boolean isFirst = TOLD.add(topic);
      try {
        api.report(handler, isFirst ? "warning" : "info", text);
      } catch (ReflectiveOperationException | RuntimeException failure) {
        if (isFirst) {
          System.err.println(text);
        }
      }
    };
  }
}
