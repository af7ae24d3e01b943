package dexlab.tools;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jf.dexlib2.AccessFlags;
import org.jf.dexlib2.DexFileFactory;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.builder.MutableMethodImplementation;
import org.jf.dexlib2.builder.instruction.BuilderInstruction3rc;
import org.jf.dexlib2.iface.ClassDef;
import org.jf.dexlib2.iface.DexFile;
import org.jf.dexlib2.iface.Method;
import org.jf.dexlib2.iface.MethodImplementation;
import org.jf.dexlib2.iface.MethodParameter;
import org.jf.dexlib2.iface.debug.DebugItem;
import org.jf.dexlib2.iface.debug.EndLocal;
import org.jf.dexlib2.iface.debug.LineNumber;
import org.jf.dexlib2.iface.debug.RestartLocal;
import org.jf.dexlib2.iface.debug.StartLocal;
import org.jf.dexlib2.iface.instruction.Instruction;
import org.jf.dexlib2.iface.instruction.ReferenceInstruction;
import org.jf.dexlib2.immutable.ImmutableClassDef;
import org.jf.dexlib2.immutable.ImmutableMethod;
import org.jf.dexlib2.immutable.reference.ImmutableMethodReference;
import org.jf.dexlib2.writer.io.FileDataStore;
import org.jf.dexlib2.writer.pool.DexPool;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Debugger FILE...: rewrites class files and DEX files in place so that each call of stop() also
 * passes every local to Probe, in name order, from where the debug information says it is. Lists
 * what a debugger would see: each method's lines, and the locals at each stop.
 */
public final class Debugger {
  private static final String PROBE = "dexlab/tools/Probe";

  private record Local(int slot, String name, String type, String signature) {
    String probeType() {
      return type.length() > 1 ? "Ljava/lang/Object;" : "JFD".contains(type) ? type : "I";
    }

    int width() {
      return Type.getType(type).getSize();
    }

    @Override
    public String toString() {
      return name + ":" + (signature == null ? type : signature);
    }
  }

  public static void main(String[] files) throws IOException {
    for (String file : files) {
      if (file.endsWith(".dex")) {
        rewriteDex(new File(file));
      } else {
        rewriteClass(Path.of(file));
      }
    }
  }

  private static void rewriteClass(Path file) throws IOException {
    ClassNode node = new ClassNode();
    new ClassReader(Files.readAllBytes(file)).accept(node, 0);
    for (MethodNode method : node.methods) {
      addProbes("L" + node.name + ";" + method.name, method);
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    Files.write(file, writer.toByteArray());
  }

  private static void addProbes(String where, MethodNode method) {
    InsnList code = method.instructions;
    int line = 0;
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction instanceof LineNumberNode number) {
        line = number.line;
        System.out.println("line " + where + " " + line);
      } else if (instruction instanceof MethodInsnNode call && call.name.equals("stop")) {
        Map<String, Local> locals = new TreeMap<>();
        for (LocalVariableNode v : method.localVariables) {
          if (code.indexOf(v.start) < code.indexOf(call) && code.indexOf(call) < code.indexOf(v.end)) {
            locals.put(v.name, new Local(v.index, v.name, v.desc, v.signature));
          }
        }
        System.out.println("stop " + where + " " + line + " " + locals.values());
        for (Local local : locals.values()) {
          int load = Type.getType(local.type).getOpcode(Opcodes.ILOAD);
          String descriptor = "(" + local.probeType() + ")V";
          code.insertBefore(call, new VarInsnNode(load, local.slot));
          code.insertBefore(call, new MethodInsnNode(Opcodes.INVOKESTATIC, PROBE, "show", descriptor));
        }
      }
    }
  }

  private static void rewriteDex(File file) throws IOException {
    DexFile dex = DexFileFactory.loadDexFile(file, null);
    DexPool pool = new DexPool(dex.getOpcodes());
    for (ClassDef c : dex.getClasses()) {
      List<Method> methods = new ArrayList<>();
      for (Method m : c.getMethods()) {
        MethodImplementation code = m.getImplementation() == null ? null : withProbes(m);
        methods.add(
            new ImmutableMethod(
                c.getType(), m.getName(), m.getParameters(), m.getReturnType(), m.getAccessFlags(),
                m.getAnnotations(), null, code));
      }
      pool.internClass(
          new ImmutableClassDef(
              c.getType(), c.getAccessFlags(), c.getSuperclass(), c.getInterfaces(),
              c.getSourceFile(), c.getAnnotations(), c.getFields(), methods));
    }
    pool.writeTo(new FileDataStore(file));
  }

  private static MethodImplementation withProbes(Method method) {
    String where = method.getDefiningClass() + method.getName();
    MethodImplementation original = method.getImplementation();
    MutableMethodImplementation code = new MutableMethodImplementation(original);
    List<DebugItem> events = new ArrayList<>();
    original.getDebugItems().forEach(events::add);
    Map<Integer, Local> live = parameters(method);
    int line = 0;
    int address = 0;
    int index = 0;
    int event = 0;
    for (Instruction instruction : original.getInstructions()) {
      for (; event < events.size() && events.get(event).getCodeAddress() <= address; event++) {
        if (events.get(event) instanceof LineNumber number) {
          line = number.getLineNumber();
          System.out.println("line " + where + " " + line);
        }
        apply(events.get(event), live);
      }
      address += instruction.getCodeUnits();
      index++;
      if (instruction instanceof ReferenceInstruction call
          && call.getReference().toString().endsWith("->stop()V")) {
        List<Local> locals = new ArrayList<>(live.values());
        locals.removeIf(local -> local.name == null);
        locals.sort((a, b) -> a.name.compareTo(b.name));
        System.out.println("stop " + where + " " + line + " " + locals);
        for (Local local : locals) {
          var show = new ImmutableMethodReference("L" + PROBE + ";", "show", List.of(local.probeType()), "V");
          code.addInstruction(
              index++, new BuilderInstruction3rc(Opcode.INVOKE_STATIC_RANGE, local.slot, local.width(), show));
        }
      }
    }
    return code;
  }

  private static void apply(DebugItem event, Map<Integer, Local> live) {
    if (event instanceof StartLocal e) {
      live.put(e.getRegister(), new Local(e.getRegister(), e.getName(), e.getType(), e.getSignature()));
    } else if (event instanceof RestartLocal e) {
      live.put(e.getRegister(), new Local(e.getRegister(), e.getName(), e.getType(), e.getSignature()));
    } else if (event instanceof EndLocal e) {
      live.remove(e.getRegister());
    }
  }

  /** Arguments arrive in the last registers. */
  private static Map<Integer, Local> parameters(Method method) {
    Map<Integer, Local> live = new HashMap<>();
    int register = method.getImplementation().getRegisterCount();
    List<? extends MethodParameter> parameters = new ArrayList<>(method.getParameters());
    for (int i = parameters.size() - 1; i >= 0; i--) {
      MethodParameter parameter = parameters.get(i);
      register -= Type.getType(parameter.getType()).getSize();
      live.put(register, new Local(register, parameter.getName(), parameter.getType(), null));
    }
    if (!AccessFlags.STATIC.isSet(method.getAccessFlags())) {
      live.put(register - 1, new Local(register - 1, "this", method.getDefiningClass(), null));
    }
    return live;
  }
}
