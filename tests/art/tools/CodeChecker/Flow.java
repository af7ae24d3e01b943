package dexlab.tools;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.iface.instruction.DualReferenceInstruction;
import org.jf.dexlib2.iface.instruction.WideLiteralInstruction;
import org.jf.dexlib2.iface.reference.FieldReference;
import org.jf.dexlib2.iface.reference.MethodProtoReference;
import org.jf.dexlib2.iface.reference.MethodReference;

/** Finds what each register may hold before each instruction that can be reached. */
final class Flow {
  interface Visitor {
    void visit(int index, Value[] registers);
  }

  private final Code code;
  /** The registers are stored only where ways meet. */
  private final BitSet joins = new BitSet();
  private final Value[][] stored;
  private final BitSet changed = new BitSet();

  Flow(Code code) {
    this.code = code;
    stored = new Value[code.size()][];
    for (int i = 0; i < code.size(); i++) {
      code.jumps(i).forEach(joins::set);
      code.handlers(i).forEach(joins::set);
    }
    merge(0, arguments());
    while (!changed.isEmpty()) {
      int start = changed.nextSetBit(0);
      changed.clear(start);
      follow(start, (index, registers) -> {});
    }
  }

  /** In the order of the code. */
  void visit(Visitor visitor) {
    for (int i = 0; i < stored.length; i++) {
      if (stored[i] != null) {
        follow(i, visitor);
      }
    }
  }

  private Value[] arguments() {
    Value[] registers = new Value[code.body.getRegisterCount()];
    Arrays.fill(registers, Value.UNUSABLE);
    int next = code.firstArgument();
    if (!code.isStatic()) {
      registers[next++] = Value.of(code.owner.getType());
    }
    for (CharSequence type : code.method.getParameterTypes()) {
      registers[next] = Value.of(type.toString());
      next += registers[next].kind() == Value.Kind.WIDE ? 2 : 1;
    }
    return registers;
  }

  private void merge(int index, Value[] registers) {
    if (stored[index] == null) {
      stored[index] = registers.clone();
      changed.set(index);
    }
    for (int i = 0; i < registers.length; i++) {
      Value joined = stored[index][i].join(registers[i]);
      if (joined != stored[index][i] && !joined.equals(stored[index][i])) {
        stored[index][i] = joined;
        changed.set(index);
      }
    }
  }

  private void follow(int start, Visitor visitor) {
    Value[] registers = stored[start].clone();
    for (int i = start; ; i++) {
      if (i != start && joins.get(i)) {
        merge(i, registers);
        return;
      }
      visitor.visit(i, registers);
      code.handlers(i).forEach(handler -> merge(handler, registers));
      if (code.opcode(i).setsRegister()) {
        write(registers, code.registers(i)[0], result(i, registers));
      }
      code.jumps(i).forEach(target -> merge(target, registers));
      if (!code.opcode(i).canContinue()) {
        return;
      }
    }
  }

  private static void write(Value[] registers, int register, Value value) {
    if (register > 0 && registers[register - 1].kind() == Value.Kind.WIDE) {
      registers[register - 1] = Value.UNUSABLE;
    }
    registers[register] = value;
    if (value.kind() == Value.Kind.WIDE) {
      registers[register + 1] = Value.UNUSABLE;
    }
  }

  private Value result(int index, Value[] registers) {
    Opcode opcode = code.opcode(index);
    Value made =
        switch (opcode) {
          case MOVE, MOVE_FROM16, MOVE_16, MOVE_OBJECT, MOVE_OBJECT_FROM16, MOVE_OBJECT_16 -> null;
          case CONST_4, CONST_16, CONST, CONST_HIGH16 ->
              ((WideLiteralInstruction) code.instruction(index)).getWideLiteral() == 0
                  ? Value.ZERO
                  : Value.of("I");
          case CONST_STRING, CONST_STRING_JUMBO -> Value.of("Ljava/lang/String;");
          case CONST_CLASS -> Value.of("Ljava/lang/Class;");
          case CONST_METHOD_HANDLE -> Value.of("Ljava/lang/invoke/MethodHandle;");
          case CONST_METHOD_TYPE -> Value.of("Ljava/lang/invoke/MethodType;");
          case CHECK_CAST, NEW_INSTANCE, NEW_ARRAY -> Value.of(code.reference(index).toString());
          case IGET_OBJECT, SGET_OBJECT ->
              Value.of(((FieldReference) code.reference(index)).getType());
          case AGET_OBJECT -> registers[code.registers(index)[1]].element();
          case MOVE_RESULT_OBJECT -> Value.of(returnedType(index - 1));
          case MOVE_EXCEPTION -> Value.of(caughtType(index));
          default -> Value.of(opcode.setsWideRegister() ? "J" : "I");
        };
    return made == null ? registers[code.registers(index)[1]] : made.madeBy(index);
  }

  private String returnedType(int call) {
    if (code.instruction(call) instanceof DualReferenceInstruction polymorphic) {
      return ((MethodProtoReference) polymorphic.getReference2()).getReturnType();
    }
    if (code.reference(call) instanceof MethodReference callee) {
      return callee.getReturnType();
    }
    return code.name(call).startsWith("filled") ? code.reference(call).toString() : Target.OBJECT;
  }

  private String caughtType(int index) {
    Set<String> types = code.caughtTypes.get(index);
    return types.size() == 1 ? types.iterator().next() : Code.THROWABLE;
  }
}
