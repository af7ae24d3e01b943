package dexlab.tools;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.iface.ClassDef;
import org.jf.dexlib2.iface.ExceptionHandler;
import org.jf.dexlib2.iface.Method;
import org.jf.dexlib2.iface.MethodImplementation;
import org.jf.dexlib2.iface.TryBlock;
import org.jf.dexlib2.iface.instruction.FiveRegisterInstruction;
import org.jf.dexlib2.iface.instruction.Instruction;
import org.jf.dexlib2.iface.instruction.OffsetInstruction;
import org.jf.dexlib2.iface.instruction.OneRegisterInstruction;
import org.jf.dexlib2.iface.instruction.ReferenceInstruction;
import org.jf.dexlib2.iface.instruction.RegisterRangeInstruction;
import org.jf.dexlib2.iface.instruction.SwitchElement;
import org.jf.dexlib2.iface.instruction.SwitchPayload;
import org.jf.dexlib2.iface.instruction.ThreeRegisterInstruction;
import org.jf.dexlib2.iface.instruction.TwoRegisterInstruction;
import org.jf.dexlib2.iface.reference.Reference;

/** A method's instructions, by index, and the ways between them. */
final class Code {
  static final String THROWABLE = "Ljava/lang/Throwable;";

  final ClassDef owner;
  final Method method;
  final MethodImplementation body;
  /** By the index of each handler. */
  final Map<Integer, Set<String>> caughtTypes = new TreeMap<>();
  private final List<Instruction> instructions = new ArrayList<>();
  private final int[] addresses;
  private final List<List<Integer>> handlers = new ArrayList<>();

  Code(ClassDef owner, Method method) {
    this.owner = owner;
    this.method = method;
    body = method.getImplementation();
    body.getInstructions().forEach(instructions::add);
    addresses = new int[size() + 1];
    for (int i = 0; i < size(); i++) {
      addresses[i + 1] = addresses[i] + instructions.get(i).getCodeUnits();
      handlers.add(List.of());
    }
    for (TryBlock<? extends ExceptionHandler> range : body.getTryBlocks()) {
      List<Integer> list = new ArrayList<>();
      for (ExceptionHandler handler : range.getExceptionHandlers()) {
        int entry = index(handler.getHandlerCodeAddress());
        list.add(entry);
        caughtTypes
            .computeIfAbsent(entry, unused -> new HashSet<>())
            .add(Objects.requireNonNullElse(handler.getExceptionType(), THROWABLE));
      }
      int start = range.getStartCodeAddress();
      for (int i = index(start); addresses[i] < start + range.getCodeUnitCount(); i++) {
        handlers.set(i, opcode(i).canThrow() ? list : List.of());
      }
    }
  }

  int size() {
    return instructions.size();
  }

  int index(int address) {
    return Arrays.binarySearch(addresses, address);
  }

  Instruction instruction(int index) {
    return instructions.get(index);
  }

  Opcode opcode(int index) {
    return instructions.get(index).getOpcode();
  }

  /** The mnemonic; empty outside the code. */
  String name(int index) {
    return index >= 0 && index < size() ? opcode(index).name : "";
  }

  Reference reference(int index) {
    return ((ReferenceInstruction) instructions.get(index)).getReference();
  }

  /** In the order of DEX assembly. */
  int[] registers(int index) {
    Instruction in = instructions.get(index);
    if (in instanceof FiveRegisterInstruction call) {
      int[] all = {
        call.getRegisterC(),
        call.getRegisterD(),
        call.getRegisterE(),
        call.getRegisterF(),
        call.getRegisterG()
      };
      return Arrays.copyOf(all, call.getRegisterCount());
    } else if (in instanceof RegisterRangeInstruction call) {
      int[] all = new int[call.getRegisterCount()];
      Arrays.setAll(all, i -> call.getStartRegister() + i);
      return all;
    } else if (in instanceof ThreeRegisterInstruction three) {
      return new int[] {three.getRegisterA(), three.getRegisterB(), three.getRegisterC()};
    } else if (in instanceof TwoRegisterInstruction two) {
      return new int[] {two.getRegisterA(), two.getRegisterB()};
    }
    return in instanceof OneRegisterInstruction one ? new int[] {one.getRegisterA()} : new int[0];
  }

  List<Integer> handlers(int index) {
    return handlers.get(index);
  }

  /** Where a goto, an if or a switch may lead, other than straight on. */
  List<Integer> jumps(int index) {
    if (!(instructions.get(index) instanceof OffsetInstruction jump)
        || opcode(index) == Opcode.FILL_ARRAY_DATA) {
      return List.of();
    }
    int target = index(addresses[index] + jump.getCodeOffset());
    if (!(instructions.get(target) instanceof SwitchPayload payload)) {
      return List.of(target);
    }
    List<Integer> cases = new ArrayList<>();
    for (SwitchElement element : payload.getSwitchElements()) {
      cases.add(index(addresses[index] + element.getOffset()));
    }
    return cases;
  }

  boolean isStatic() {
    return Modifier.isStatic(method.getAccessFlags());
  }

  /** The register of the receiver, or of a static method's first parameter. */
  int firstArgument() {
    int words = isStatic() ? 0 : 1;
    for (CharSequence type : method.getParameterTypes()) {
      words += Value.of(type.toString()).kind() == Value.Kind.WIDE ? 2 : 1;
    }
    return body.getRegisterCount() - words;
  }

  void report(int index, String problem) {
    System.out.printf("%s: %s at %04x%n", problem, method, addresses[index]);
  }
}
