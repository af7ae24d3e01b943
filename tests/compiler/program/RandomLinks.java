import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Writes seeded random hierarchies, most of which javac would refuse, and prints what this JVM does
 * with random uses of their members. It knows no rule of resolution. Its arguments are a folder and
 * the number of hierarchies. Each line has an opcode, the user, the class that the reference names,
 * the member's name, 1 for an interface reference, the receiver's class, and the outcome: the class
 * whose member was reached, or the error.
 *
 * <p>Run it without verification, which would reject a whole class for one of its uses.
 */
final class RandomLinks implements Opcodes {
  private static final String OBJECT = "java/lang/Object";
  private static final String STRING = "Ljava/lang/String;";
  private static final String[] METHODS = {"a", "a", "b", "b", "c", "toString"};
  private static final int[] ACCESS = {ACC_PUBLIC, ACC_PUBLIC, ACC_PROTECTED, 0, 0, ACC_PRIVATE};
  private static final int[] OPCODES = {
    INVOKEVIRTUAL, INVOKEVIRTUAL, INVOKEINTERFACE, INVOKESPECIAL, INVOKESTATIC, GETFIELD, GETSTATIC
  };

  private static final class Type {
    String name;
    boolean isInterface;
    boolean isPublic;
    Type superclass;
    final List<Type> interfaces = new ArrayList<>();
    final List<String> packagePrivateMethods = new ArrayList<>();
    final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);

    boolean canExtend(Type other) {
      return other.isPublic || sharesPackageWith(other);
    }

    boolean sharesPackageWith(Type other) {
      return name.split("/")[1].equals(other.name.split("/")[1]);
    }

    boolean isSubclassOf(Type other) {
      return this == other || superclass != null && superclass.isSubclassOf(other);
    }
  }

  private record Use(int opcode, Type user, Type named, String member, boolean isInterface) {}

  private final Random random;
  private final List<Type> types = new ArrayList<>();
  private final List<Use> uses = new ArrayList<>();

  private RandomLinks(int seed) {
    // Neighbouring seeds would begin with nearly the same numbers.
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    for (int i = 0; i < 11; i++) {
      addType("h" + seed + (chance(60) ? "/p/T" : "/q/T") + i, i < 5);
    }
    Type host = pick(types);
    for (Type type : types) {
      if (type != host && chance(50)) {
        type.writer.visitNestHost(host.name);
      }
      if (type != host && chance(80)) {
        host.writer.visitNestMember(type.name);
      }
    }
    types.forEach(this::addMembers);
    while (uses.size() < 120) {
      tryToAddUse();
    }
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private void addType(String name, boolean isInterface) {
    Type type = new Type();
    type.name = name;
    type.isInterface = isInterface;
    type.isPublic = chance(92);
    for (Type earlier : types) {
      if (!type.canExtend(earlier)) {
        continue;
      }
      if (earlier.isInterface && chance(isInterface ? 35 : 20)) {
        type.interfaces.add(earlier);
      } else if (!earlier.isInterface && chance(70)) {
        type.superclass = earlier;
      }
    }
    int access = isInterface ? ACC_INTERFACE | ACC_ABSTRACT : ACC_SUPER;
    type.writer.visit(V11, access | (type.isPublic ? ACC_PUBLIC : 0), name, null, superName(type),
        type.interfaces.stream().map(each -> each.name).toArray(String[]::new));
    types.add(type);
  }

  private static String superName(Type type) {
    return type.superclass == null ? OBJECT : type.superclass.name;
  }

  private int classMemberAccess(int staticPercent) {
    return ACCESS[random.nextInt(ACCESS.length)] | (chance(staticPercent) ? ACC_STATIC : 0);
  }

  private void addMembers(Type type) {
    addMethod(type, "a", type.isInterface ? 55 : 60);
    addMethod(type, "b", type.isInterface ? 55 : 12);
    addMethod(type, "toString", 10);
    int access = type.isInterface ? ACC_PUBLIC | ACC_STATIC | ACC_FINAL : classMemberAccess(50);
    boolean hasField = chance(30);
    if (hasField) {
      type.writer.visitField(access, "f", STRING, null, type.name);
    }
    if (type.isInterface) {
      return;
    }
    // Every class has this one, so that long chains of overrides cross the packages.
    define(type, "c", chance(65) ? 0 : pick(List.of(ACC_PUBLIC, ACC_PROTECTED)));
    MethodVisitor code = type.writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, superName(type), "<init>", "()V", false);
    if (hasField && (access & ACC_STATIC) == 0) {
      code.visitVarInsn(ALOAD, 0);
      code.visitLdcInsn(type.name);
      code.visitFieldInsn(PUTFIELD, type.name, "f", STRING);
    }
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
  }

  private void addMethod(Type type, String name, int percent) {
    if (!chance(percent)) {
      return;
    }
    int access = type.isInterface
        ? (chance(90) ? ACC_PUBLIC : ACC_PRIVATE) | (chance(10) ? ACC_STATIC : 0)
        : classMemberAccess(10);
    if (access == 0) {
      type.packagePrivateMethods.add(name);
    } else if ((access == ACC_PUBLIC || access == ACC_PROTECTED) && mayCrashHotSpot(type, name)) {
      return;
    }
    if ((access & (ACC_STATIC | ACC_PRIVATE)) == 0 && chance(type.isInterface ? 30 : 12)) {
      type.writer.visitMethod(access | ACC_ABSTRACT, name, "()" + STRING, null, null);
    } else {
      define(type, name, access);
    }
  }

  /**
   * HotSpot 17 can crash while it builds a vtable, if a public or protected method overrides that
   * of an interface past a package-private one of another package. No interface has the method c.
   */
  private boolean mayCrashHotSpot(Type type, String name) {
    return types.stream().anyMatch(above -> type.isSubclassOf(above)
        && !type.sharesPackageWith(above) && above.packagePrivateMethods.contains(name));
  }

  private static void define(Type type, String name, int access) {
    MethodVisitor code = type.writer.visitMethod(access, name, "()" + STRING, null, null);
    code.visitLdcInsn(type.name);
    code.visitInsn(ARETURN);
    code.visitMaxs(0, 0);
  }

  private void tryToAddUse() {
    int opcode = OPCODES[random.nextInt(OPCODES.length)];
    Type user = pick(types);
    Type named = pick(types);
    if (opcode == INVOKESPECIAL && !user.isSubclassOf(named) && !user.interfaces.contains(named)) {
      return; // JVMS 4.9.2 forbids it.
    }
    boolean isInterface = named.isInterface != chance(3);
    if (opcode == (isInterface ? INVOKEVIRTUAL : INVOKEINTERFACE)) {
      return;
    }
    boolean isField = opcode == GETFIELD || opcode == GETSTATIC;
    String member = isField ? "f" : METHODS[random.nextInt(METHODS.length)];
    MethodVisitor code = user.writer.visitMethod(
        ACC_PUBLIC | ACC_STATIC, "use" + uses.size(), "(L" + OBJECT + ";)" + STRING, null, null);
    if (opcode != INVOKESTATIC && opcode != GETSTATIC) {
      code.visitVarInsn(ALOAD, 0);
    }
    if (isField) {
      code.visitFieldInsn(opcode, named.name, member, STRING);
    } else {
      code.visitMethodInsn(opcode, named.name, member, "()" + STRING, isInterface);
    }
    code.visitInsn(ARETURN);
    code.visitMaxs(0, 0);
    uses.add(new Use(opcode, user, named, member, isInterface));
  }

  private void write(Path folder) throws IOException {
    for (Type type : types) {
      Path file = folder.resolve(type.name + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, type.writer.toByteArray());
    }
  }

  private void run(ClassLoader loader, StringBuilder out) throws ReflectiveOperationException {
    List<Object> objects = new ArrayList<>();
    for (Type type : types) {
      if (!type.isInterface) {
        var constructor = load(loader, type).getConstructor();
        constructor.setAccessible(true);
        objects.add(constructor.newInstance());
      }
    }
    for (int i = 0; i < uses.size(); i++) {
      Use use = uses.get(i);
      Method method = load(loader, use.user).getDeclaredMethod("use" + i, Object.class);
      method.setAccessible(true);
      Class<?> required = load(loader, use.opcode == INVOKESPECIAL ? use.user : use.named);
      boolean isStatic = use.opcode == INVOKESTATIC || use.opcode == GETSTATIC;
      boolean isDispatched = use.opcode == INVOKEVIRTUAL || use.opcode == INVOKEINTERFACE;
      for (Object receiver : objects) {
        if (!isStatic && !required.isInstance(receiver)) {
          continue;
        }
        out.append(String.join(" ", String.valueOf(use.opcode), use.user.name, use.named.name,
            use.member, use.isInterface ? "1" : "0",
            receiver.getClass().getName().replace('.', '/'), outcome(method, receiver)));
        out.append('\n');
        if (!isDispatched) {
          break;
        }
      }
    }
  }

  private static Class<?> load(ClassLoader loader, Type type) throws ClassNotFoundException {
    return loader.loadClass(type.name.replace('/', '.'));
  }

  private static String outcome(Method use, Object receiver) throws IllegalAccessException {
    try {
      String result = (String) use.invoke(null, receiver);
      return result.contains("@") ? OBJECT : result;
    } catch (InvocationTargetException failure) {
      return failure.getCause().getClass().getSimpleName();
    }
  }

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Path folder = Path.of(args[0]);
    StringBuilder out = new StringBuilder();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      for (int seed = 1; seed <= Integer.parseInt(args[1]); seed++) {
        RandomLinks links = new RandomLinks(seed);
        links.write(folder);
        links.run(loader, out);
      }
    }
    System.out.print(out);
  }
}
