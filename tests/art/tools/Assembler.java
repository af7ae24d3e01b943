package dexlab.tools;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.util.Printer;

/**
 * Assembler OUTPUT FILE.j...: makes the class files that javac does not. Statements end at a comma
 * or a line break, and '#' starts a comment.
 *
 * <pre>
 * .class VERSION FLAG... NAME [SUPERCLASS [INTERFACE...]]     stack maps only from version 51
 * .field FLAG... NAME DESCRIPTOR [CONSTANT]
 * .method FLAG... NAME DESCRIPTOR
 * .catch TYPE|any FROM TO HANDLER
 * .line NUMBER
 * .local SLOT NAME DESCRIPTOR FROM TO
 * .repeat COUNT INSTRUCTION
 * .source FILE DEBUG_EXTENSION
 * LABEL:
 * MNEMONIC OPERAND...                                         members are OWNER NAME DESCRIPTOR
 * </pre>
 *
 * Constants are 1, 1L, 1f, 1d, "word", "class DESCRIPTOR", "handle KIND MEMBER" and "dynamic NAME
 * DESCRIPTOR BOOTSTRAP_MEMBER". A switch takes its default label, then pairs of key and label.
 */
public final class Assembler implements Opcodes {
  private static final List<String> MNEMONICS = Arrays.asList(Printer.OPCODES);
  /** In the order of their bits. */
  private static final List<String> FLAGS =
      List.of(
          "public", "private", "protected", "static", "final", "synchronized", "bridge", "varargs",
          "native", "interface", "abstract", "strict", "synthetic");

  private final List<ClassNode> classes = new ArrayList<>();
  private final Map<String, Label> labels = new HashMap<>();
  private ClassNode owner;
  private MethodNode method;
  private Deque<String> words;

  public static void main(String[] args) throws IOException {
    Assembler assembler = new Assembler();
    for (String file : Arrays.copyOfRange(args, 1, args.length)) {
      for (String statement : Files.readString(Path.of(file)).replaceAll("#.*", "").split("[,\n]")) {
        try {
          assembler.statement(statement.trim());
        } catch (RuntimeException e) {
          throw new IllegalArgumentException(file + ": " + statement, e);
        }
      }
    }
    for (ClassNode node : assembler.classes) {
      boolean frames = (node.version & 0xffff) >= V1_7;
      ClassWriter writer =
          new ClassWriter(frames ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS);
      node.accept(writer);
      Path path = Path.of(args[0], node.name + ".class");
      Files.createDirectories(path.getParent());
      Files.write(path, writer.toByteArray());
    }
  }

  private void statement(String text) {
    words = new ArrayDeque<>(List.of(text.split("\\s+")));
    while (!words.isEmpty() && words.peek().endsWith(":")) {
      method.visitLabel(label(next().replace(":", "")));
    }
    if (text.isEmpty() || words.isEmpty()) {
      return;
    }
    String first = next();
    switch (first) {
      case ".class" -> startClass();
      case ".field" -> owner.visitField(flags(), next(), next(), null, constant());
      case ".source" -> owner.visitSource(next(), next());
      case ".method" -> {
        labels.clear();
        method = (MethodNode) owner.visitMethod(flags(), next(), next(), null, null);
      }
      case ".catch" -> {
        String type = next();
        method.visitTryCatchBlock(label(), label(), label(), type.equals("any") ? null : type);
      }
      case ".line" -> {
        Label here = new Label();
        method.visitLabel(here);
        method.visitLineNumber(number(), here);
      }
      case ".local" -> {
        int slot = number();
        method.visitLocalVariable(next(), next(), null, label(), label(), slot);
      }
      case ".repeat" -> {
        int count = number();
        String repeated = String.join(" ", words);
        for (int i = 0; i < count; i++) {
          statement(repeated);
        }
      }
      default -> instruction(opcode(first));
    }
  }

  private void startClass() {
    owner = new ClassNode();
    classes.add(owner);
    int major = number();
    owner.version = major == 45 ? V1_1 : major;
    owner.access = flags();
    owner.access |= (owner.access & ACC_INTERFACE) == 0 ? ACC_SUPER : 0;
    owner.name = next();
    owner.superName = words.isEmpty() ? "java/lang/Object" : next();
    owner.interfaces.addAll(words);
  }

  private void instruction(int opcode) {
    if (opcode == BIPUSH || opcode == SIPUSH || opcode == NEWARRAY) {
      method.visitIntInsn(opcode, number());
    } else if (opcode == LDC) {
      method.visitLdcInsn(constant());
    } else if (within(opcode, ILOAD, ALOAD) || within(opcode, ISTORE, ASTORE) || opcode == RET) {
      method.visitVarInsn(opcode, number());
    } else if (opcode == IINC) {
      method.visitIincInsn(number(), number());
    } else if (within(opcode, IFEQ, JSR) || within(opcode, IFNULL, IFNONNULL)) {
      method.visitJumpInsn(opcode, label());
    } else if (within(opcode, TABLESWITCH, LOOKUPSWITCH)) {
      switchInstruction(opcode);
    } else if (within(opcode, GETSTATIC, PUTFIELD)) {
      method.visitFieldInsn(opcode, next(), next(), next());
    } else if (within(opcode, INVOKEVIRTUAL, INVOKEINTERFACE)) {
      String type = next();
      boolean onInterface = opcode == INVOKEINTERFACE || isInterface(type);
      method.visitMethodInsn(opcode, type, next(), next(), onInterface);
    } else if (opcode == NEW || opcode == ANEWARRAY || within(opcode, CHECKCAST, INSTANCEOF)) {
      method.visitTypeInsn(opcode, next());
    } else if (opcode == MULTIANEWARRAY) {
      method.visitMultiANewArrayInsn(next(), number());
    } else {
      method.visitInsn(opcode);
    }
  }

  private void switchInstruction(int opcode) {
    Label fallback = label();
    TreeMap<Integer, Label> cases = new TreeMap<>();
    while (!words.isEmpty()) {
      cases.put(number(), label());
    }
    Label[] targets = cases.values().toArray(new Label[0]);
    if (opcode == TABLESWITCH) {
      method.visitTableSwitchInsn(cases.firstKey(), cases.lastKey(), fallback, targets);
    } else {
      int[] keys = cases.keySet().stream().mapToInt(key -> key).toArray();
      method.visitLookupSwitchInsn(fallback, keys, targets);
    }
  }

  private Object constant() {
    if (words.isEmpty()) {
      return null;
    }
    String word = next();
    if (word.equals("class")) {
      return Type.getType(next());
    } else if (word.equals("handle")) {
      return handle(number());
    } else if (word.equals("dynamic")) {
      return new ConstantDynamic(next(), next(), handle(H_INVOKESTATIC));
    }
    String digits = word.substring(0, word.length() - 1);
    return switch (word.charAt(word.length() - 1)) {
      case '"' -> digits.substring(1);
      case 'L' -> Long.valueOf(digits);
      case 'f' -> Float.valueOf(digits);
      case 'd' -> Double.valueOf(digits);
      default -> Integer.valueOf(word);
    };
  }

  private Handle handle(int kind) {
    String type = next();
    return new Handle(kind, type, next(), next(), isInterface(type));
  }

  private boolean isInterface(String name) {
    return classes.stream().anyMatch(c -> c.name.equals(name) && (c.access & ACC_INTERFACE) != 0);
  }

  private int flags() {
    int flags = 0;
    while (FLAGS.contains(words.peek())) {
      flags |= 1 << FLAGS.indexOf(next());
    }
    return flags;
  }

  private static int opcode(String mnemonic) {
    int opcode = MNEMONICS.indexOf(mnemonic.toUpperCase(Locale.ROOT));
    if (opcode < 0) {
      throw new IllegalArgumentException("no such instruction");
    }
    return opcode;
  }

  private static boolean within(int opcode, int first, int last) {
    return first <= opcode && opcode <= last;
  }

  private Label label() {
    return label(next());
  }

  private Label label(String name) {
    return labels.computeIfAbsent(name, unused -> new Label());
  }

  private int number() {
    return Integer.parseInt(next());
  }

  private String next() {
    return words.pop();
  }
}
