package dexlab.tools;

import java.util.Set;
import org.jf.dexlib2.Opcode;

/** The rules that depend on what registers hold. docs/compiler.md lists the bugs behind them. */
final class ValueRules {
  private static final Set<Opcode> CONSTANTS =
      Set.of(Opcode.CONST_4, Opcode.CONST_16, Opcode.CONST, Opcode.CONST_HIGH16);

  private final Code code;
  private final Target target;

  ValueRules(Code code, Target target) {
    this.code = code;
    this.target = target;
  }

  void check(int i, Value[] registers) {
    switch (code.opcode(i)) {
      case MOVE, MOVE_FROM16, MOVE_OBJECT, MOVE_OBJECT_FROM16 -> checkMove(i, registers);
      case INSTANCE_OF -> checkTest(i, registers);
      case FILLED_NEW_ARRAY, FILLED_NEW_ARRAY_RANGE -> checkElements(i, registers);
      case INVOKE_DIRECT, INVOKE_DIRECT_RANGE -> checkNewString(i, registers);
      case RETURN_OBJECT -> checkReturn(i, registers[code.registers(i)[0]]);
      default -> {}
    }
  }

  private boolean isMadeBy(Value value, Set<Opcode> opcodes) {
    return value.source() >= 0 && opcodes.contains(code.opcode(value.source()));
  }

  /** A debugger may change a local, so debug builds must copy its value. */
  private void checkMove(int i, Value[] registers) {
    Value moved = registers[code.registers(i)[1]];
    if (target.isBelow(23) && !target.isDebug() && isMadeBy(moved, CONSTANTS)) {
      code.report(i, "a move of a constant");
    }
  }

  private void checkTest(int i, Value[] registers) {
    int[] r = code.registers(i);
    Value tested = registers[r[1]];
    boolean isSharpened =
        r[0] != r[1]
            && Set.of("if-eqz", "if-nez").contains(code.name(i + 1))
            && code.registers(i + 1)[0] == r[0];
    if (isSharpened && tested.mayBeZero()) {
      code.report(i, "a branch on instance-of of what may be the constant null");
    }
    if (isSharpened
        && code.reference(i).toString().matches("\\[+L.*")
        && tested.types().stream().anyMatch(this::isArrayOfInterface)) {
      code.report(i, "a branch on instance-of of an array of interfaces");
    }
  }

  private boolean isArrayOfInterface(String type) {
    return type.startsWith("[") && type.endsWith(";") && target.isInterface(classIn(type));
  }

  private void checkElements(int i, Value[] registers) {
    String element = code.reference(i).toString().substring(1);
    for (int register : code.registers(i)) {
      if (!element.equals(Target.OBJECT)
          && !Set.of(element).containsAll(registers[register].types())) {
        code.report(i, "a subtype in filled-new-array");
      }
    }
  }

  private void checkNewString(int i, Value[] registers) {
    if (target.isBelow(29)
        && code.reference(i).toString().startsWith("Ljava/lang/String;-><init>")
        && !isMadeBy(registers[code.registers(i)[0]], Set.of(Opcode.NEW_INSTANCE))) {
      code.report(i, "a new String that was merged on the way to its constructor");
    }
  }

  /**
   * The framework's classes, and the tests' own absent ones, stand for all that a device may lack.
   * The verifier stops at an instruction that names one, so only other sources count.
   */
  private void checkReturn(int i, Value returned) {
    String declared = code.method.getReturnType();
    if (!target.isBelow(33)
        || classIn(declared).equals(Target.OBJECT)
        || target.isInterface(declared)) {
      return;
    }
    for (String type : returned.types()) {
      if (!type.equals(declared) && isOfFramework(classIn(type)) && !names(type)) {
        code.report(i, "a return of a subtype that the device may lack");
      }
    }
  }

  private boolean isOfFramework(String type) {
    return (type.startsWith("Landroid/") || type.contains("/absent/"))
        && !target.classes().containsKey(type);
  }

  private boolean names(String type) {
    Set<Opcode> naming = Set.of(Opcode.NEW_INSTANCE, Opcode.NEW_ARRAY, Opcode.CHECK_CAST);
    for (int i = 0; i < code.size(); i++) {
      if (naming.contains(code.opcode(i)) && code.reference(i).toString().equals(type)) {
        return true;
      }
    }
    return false;
  }

  private static String classIn(String type) {
    return type.substring(type.lastIndexOf('[') + 1);
  }
}
