package dexlab.gradle;

import dexlab.client.Unsupported;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Rewrites one of AGP's classes so that its calls to D8 go through {@code dexlab.agp.Hook}. A class
 * that could configure or use a command out of the hook's sight is refused.
 */
final class Patcher extends ClassVisitor {
  private static final String DEXING = "com/android/builder/dexing/";
  private static final String PROVIDERS = DEXING + "r8/ClassFileProviderFactory";
  static final List<String> CLASSES =
      List.of(DEXING + "D8DexArchiveBuilder", DEXING + "D8DexArchiveMerger", PROVIDERS);

  private static final String R8 = "com/android/tools/r8/";
  private static final String COMMAND = R8 + "D8Command";
  private static final Set<String> BUILDERS =
      Set.of(COMMAND + "$Builder", R8 + "BaseCompilerCommand$Builder", R8 + "BaseCommand$Builder");
  private static final String GET_PROVIDER = "getOrderedProvider";
  private static final String GET_PROVIDER_TYPE = "()L" + R8 + "ClassFileResourceProvider;";
  private static final Handle LINK = new Handle(Opcodes.H_INVOKESTATIC, "dexlab/agp/Hook", "link",
      "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
          + "Ljava/lang/invoke/MethodHandle;)Ljava/lang/invoke/CallSite;",
      false);

  private final String className;
  private final Set<String> found = new HashSet<>();
  private String escape;

  private Patcher(String className, ClassWriter writer) {
    super(Opcodes.ASM9, writer);
    this.className = className;
  }

  static byte[] patch(String className, byte[] original) throws Unsupported {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    Patcher patcher = new Patcher(className, writer);
    try {
      new ClassReader(original).accept(patcher, 0);
    } catch (RuntimeException failure) {
      throw new Unsupported("dexlab cannot read AGP's " + className + ": " + failure);
    }
    List<String> needed = className.equals(PROVIDERS) ? List.of("<init>", GET_PROVIDER)
                                                      : List.of("builder", "build", "run");
    if (patcher.escape != null || !patcher.found.containsAll(needed)) {
      throw new Unsupported("AGP's " + className + " uses D8 in a way that dexlab does not know"
          + (patcher.escape == null ? "" : ", through " + patcher.escape));
    }
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String type, String signature, String[] thrown) {
    MethodVisitor next = super.visitMethod(access, name, type, signature, thrown);
    if (!className.equals(PROVIDERS)) {
      return new D8Calls(next);
    }
    if (name.equals(GET_PROVIDER) && type.equals(GET_PROVIDER_TYPE)) {
      found.add(name);
    }
    if (name.equals("<init>") && type.equals("(Ljava/util/Collection;)V")) {
      found.add(name);
      return new ProvidersConstructor(next);
    }
    return next;
  }

  private static boolean namesCommand(String descriptor) {
    return descriptor.contains("L" + COMMAND + ";")
        || BUILDERS.stream().anyMatch(builder -> descriptor.contains("L" + builder + ";"));
  }

  private final class D8Calls extends MethodVisitor {
    D8Calls(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String type, boolean isInterface) {
      if (opcode == Opcodes.INVOKEVIRTUAL && BUILDERS.contains(owner)) {
        link(Opcodes.H_INVOKEVIRTUAL, owner, name, type, "(L" + owner + ";" + type.substring(1));
      } else if (opcode == Opcodes.INVOKESTATIC
          && (owner.equals(COMMAND) && name.equals("builder")
              || owner.equals(R8 + "D8") && name.equals("run") && type.endsWith(")V"))) {
        link(Opcodes.H_INVOKESTATIC, owner, name, type, type);
      } else {
        checkUnhooked(owner, name, type);
        super.visitMethodInsn(opcode, owner, name, type, isInterface);
      }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String type) {
      if (namesCommand(type)) {
        escape = name;
      }
      super.visitFieldInsn(opcode, owner, name, type);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String type, Handle bootstrap, Object... arguments) {
      for (Object argument : arguments) {
        if (argument instanceof Handle) {
          Handle method = (Handle) argument;
          checkUnhooked(method.getOwner(), method.getName(), method.getDesc());
        }
      }
      super.visitInvokeDynamicInsn(name, type, bootstrap, arguments);
    }

    private void link(int kind, String owner, String name, String type, String typeOfSite) {
      found.add(name);
      super.visitInvokeDynamicInsn(
          name, typeOfSite, LINK, new Handle(kind, owner, name, type, false));
    }

    private void checkUnhooked(String owner, String name, String type) {
      if (!owner.equals(className) && namesCommand("L" + owner + ";" + type)) {
        escape = name;
      }
    }
  }

  private static final class ProvidersConstructor extends MethodVisitor {
    ProvidersConstructor(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.RETURN) {
        visitVarInsn(Opcodes.ALOAD, 0);
        visitMethodInsn(Opcodes.INVOKEVIRTUAL, PROVIDERS, GET_PROVIDER, GET_PROVIDER_TYPE, false);
        visitVarInsn(Opcodes.ALOAD, 1);
        visitMethodInsn(Opcodes.INVOKESTATIC, "dexlab/agp/ClassPaths", "note",
            "(Ljava/lang/Object;Ljava/util/Collection;)V", false);
      }
      super.visitInsn(opcode);
    }
  }
}
