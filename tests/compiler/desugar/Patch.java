import java.nio.file.Files;
import java.nio.file.Path;
import org.objectweb.asm.*;

/** Patch INPUT OUTPUT: gives fixtures/odd/Main.java the instructions that javac never writes. */
public final class Patch implements Opcodes {
  static final String OBJECT = "Ljava/lang/Object;";
  static final String STRING = "Ljava/lang/String;";
  static final String CLASS = "Ljava/lang/Class;";
  static final String TYPE = "Ljava/lang/invoke/MethodType;";
  static final String HANDLE = "Ljava/lang/invoke/MethodHandle;";
  static final String LOOKUP = "(Ljava/lang/invoke/MethodHandles$Lookup;" + STRING;
  static final String SITE = ")Ljava/lang/invoke/CallSite;";

  static Handle function(String owner, String name, String descriptor) {
    return new Handle(H_INVOKESTATIC, owner, name, descriptor, false);
  }

  static ConstantDynamic builtIn(String bootstrap, String parameters, String name, String type, Object... arguments) {
    return new ConstantDynamic(name, type,
        function("java/lang/invoke/ConstantBootstraps", bootstrap, LOOKUP + CLASS + parameters), arguments);
  }

  static void supplier(MethodVisitor code, int kind, String owner, String name) {
    boolean captures = kind == H_INVOKEVIRTUAL || kind == H_INVOKESPECIAL;
    if (captures) code.visitInsn(DUP);
    Type get = Type.getType("()" + OBJECT);
    code.visitInvokeDynamicInsn("get", (captures ? "(Lodd/Main;)" : "()") + "Ljava/util/function/Supplier;",
        function("java/lang/invoke/LambdaMetafactory", "metafactory", LOOKUP + TYPE + TYPE + HANDLE + TYPE + SITE),
        get, new Handle(kind, owner, name, name.equals("<init>") ? "()V" : "()" + STRING, false), get);
  }

  static void emit(MethodVisitor code, String name) {
    ConstantDynamic sum = new ConstantDynamic("sum", "J", function("odd/Main", "sum", LOOKUP + CLASS + "[I)J"), 2, 3);
    switch (name) {
      case "protected" -> supplier(code, H_INVOKEVIRTUAL, "odd/Main", "guarded");
      case "protected static" -> supplier(code, H_INVOKESTATIC, "odd/Main", "guardedStatic");
      case "own special" -> supplier(code, H_INVOKESPECIAL, "odd/Main", "toString");
      case "private constructor" -> supplier(code, H_NEWINVOKESPECIAL, "odd/Main", "<init>");
      case "arguments" -> code.visitLdcInsn(new ConstantDynamic("all", STRING,
          function("odd/Main", "collect", LOOKUP + CLASS + "J[" + OBJECT + ")" + OBJECT),
          1, 2.5f, -0.5, "text", Type.getType("[I"), sum,
          builtIn("nullConstant", ")" + OBJECT, "_", OBJECT),
          builtIn("primitiveClass", ")" + CLASS, "D", CLASS),
          builtIn("enumConstant", ")Ljava/lang/Enum;", "NEW", "Ljava/lang/Thread$State;"),
          builtIn("getStaticFinal", ")" + OBJECT, "MAX_VALUE", "I")));
      case "invoke" -> code.visitLdcInsn(builtIn("invoke", HANDLE + "[" + OBJECT + ")" + OBJECT, "_", STRING,
          function("java/lang/Long", "toHexString", "(J)" + STRING), 255));
      default -> code.visitInvokeDynamicInsn("_", "()" + STRING,
          function("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
              LOOKUP + TYPE + STRING + "[" + OBJECT + SITE),
          "\2 \2 \2 \2", 7, 1.5, Type.getType(STRING), sum);
    }
  }

  public static void main(String[] args) throws Exception {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    new ClassReader(Files.readAllBytes(Path.of(args[0]))).accept(new ClassVisitor(ASM9, writer) {
      @Override public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
        return new MethodVisitor(ASM9, super.visitMethod(access, name, type, signature, thrown)) {
          Object lastConstant;

          @Override public void visitLdcInsn(Object value) { mv.visitLdcInsn(lastConstant = value); }

          @Override public void visitMethodInsn(int op, String owner, String name, String type, boolean itf) {
            if (!name.equals("dynamic")) {
              mv.visitMethodInsn(op, owner, name, type, itf);
              return;
            }
            mv.visitInsn(POP);
            emit(mv, (String) lastConstant);
            mv.visitInsn(SWAP);
            mv.visitInsn(POP);
          }
        };
      }
    }, 0);
    Files.write(Path.of(args[1]), writer.toByteArray());
  }
}
