package dexlab.tools;

import java.lang.reflect.Modifier;
import java.util.BitSet;
import java.util.Set;
import org.jf.dexlib2.Opcode;
import org.jf.dexlib2.iface.reference.MethodReference;

/** The rules that the instructions alone decide. docs/compiler.md lists the bugs behind them. */
final class ShapeRules {
  private static final Set<String> OVERLAP_SENSITIVE =
      Set.of("add-long", "sub-long", "and-long", "or-long", "xor-long");
  private static final Set<String> OF_OBJECT = Set.of("getClass()", "hashCode()", "toString()",
      "equals(Ljava/lang/Object;)", "notify()", "notifyAll()", "wait()", "wait(J)", "wait(JI)");
  private static final Set<String> OF_BUFFER =
      Set.of("position", "limit", "mark", "reset", "clear", "flip", "rewind");

  private final Code code;
  private final Target target;
  private final boolean inInterface;
  private final BitSet loopHeaders = new BitSet();
  private int selfCalls;

  ShapeRules(Code code, Target target) {
    this.code = code;
    this.target = target;
    inInterface = Modifier.isInterface(code.owner.getAccessFlags());
  }

  void check() {
    for (int i = 0; i < code.size(); i++) {
      checkInstruction(i);
      if (code.name(i).startsWith("invoke-")
          && code.reference(i) instanceof MethodReference callee) {
        checkCall(i, callee);
      }
      for (int jump : code.jumps(i)) {
        if (jump <= i && !code.name(jump).startsWith("return")) {
          loopHeaders.set(jump);
        }
      }
    }
    forbid(24, 0, "code in an interface", inInterface && !code.method.getName().equals("<clinit>"));
    forbid(24, 0, "many self-calls without a handler", selfCalls > 4 && code.caughtTypes.isEmpty());
    code.caughtTypes.forEach(this::checkHandler);
  }

  private void forbid(int belowApi, int index, String problem, boolean isPresent) {
    if (isPresent && target.isBelow(belowApi)) {
      code.report(index, problem);
    }
  }

  private void checkInstruction(int i) {
    String name = code.name(i);
    int[] r = code.registers(i);
    forbid(Integer.MAX_VALUE, i, "invoke-custom", name.startsWith("invoke-custom"));
    forbid(
        23, i, "a two-address multiplication", name.startsWith("mul-") && name.endsWith("2addr"));
    forbid(23, i, "long-to-int onto its source", name.equals("long-to-int") && r[0] == r[1]);
    forbid(target.isDebug() ? Integer.MAX_VALUE : 23, i, "a write to the receiver's register",
        !code.isStatic() && writes(i, code.firstArgument()));
    forbid(23, i, "a constant between a float comparison and its branch", splitsComparison(i));
    forbid(24, i, "a long result that half overlaps an operand",
        OVERLAP_SENSITIVE.contains(name.replace("/2addr", ""))
            && (Math.abs(r[0] - r[1]) == 1 || Math.abs(r[0] - r[r.length - 1]) == 1));
    forbid(24, i, "filled-new-array of objects",
        name.startsWith("filled-new-array")
            && !Set.of("[I", "[Ljava/lang/String;").contains(code.reference(i).toString()));
    forbid(24, i, "a jump to a long multiply that feeds an add", beginsWithMultiplyAdd(i));
    forbid(28, i, "aget-wide onto its array", name.equals("aget-wide") && r[0] == r[1]);
    forbid(29, i, "instance-of after a move between the same registers",
        name.equals("instance-of") && code.name(i - 1).startsWith("move-object")
            && code.registers(i - 1)[0] == r[1] && code.registers(i - 1)[1] == r[0]);
  }

  private boolean writes(int i, int register) {
    Opcode opcode = code.opcode(i);
    return opcode.setsRegister() && opcode != Opcode.CHECK_CAST
        && (code.registers(i)[0] == register
            || opcode.setsWideRegister() && code.registers(i)[0] + 1 == register);
  }

  private boolean splitsComparison(int i) {
    if (!code.name(i).startsWith("cmpl-") && !code.name(i).startsWith("cmpg-")) {
      return false;
    }
    int next = i + 1;
    while (code.name(next).startsWith("const")) {
      next++;
    }
    return next > i + 1 && code.name(next).startsWith("if-") && code.name(next).endsWith("z")
        && code.registers(next)[0] == code.registers(i)[0];
  }

  private boolean beginsWithMultiplyAdd(int i) {
    if (i == 0 || code.opcode(i - 1).canContinue() || !code.name(i).startsWith("mul-long")
        || !code.name(i + 1).startsWith("add-long") && !code.name(i + 1).startsWith("sub-long")) {
      return false;
    }
    int[] sum = code.registers(i + 1);
    int product = code.registers(i)[0];
    return sum[sum.length - 1] == product || sum[sum.length - 2] == product;
  }

  private void checkCall(int i, MethodReference callee) {
    String holder = callee.getDefiningClass();
    String signature = callee.getName() + "(" + String.join("", callee.getParameterTypes()) + ")";
    selfCalls += callee.equals(code.method) ? 1 : 0;
    forbid(23, i, "a forwarding constructor without a local",
        code.firstArgument() == 0 && code.method.getName().equals("<init>")
            && String.join("", code.method.getParameterTypes()).matches("DDL[^;]*;")
            && signature.startsWith("<init>(DDL") && i == 0);
    forbid(29, i, "a covariant Buffer method",
        holder.startsWith("Ljava/nio/") && holder.endsWith("Buffer;")
            && !holder.equals("Ljava/nio/Buffer;") && OF_BUFFER.contains(callee.getName())
            && callee.getReturnType().equals(holder));
    forbid(34, i, "invoke-interface of a method of Object",
        code.name(i).startsWith("invoke-interface") && OF_OBJECT.contains(signature));
    forbid(36, i, "an array's clone() in an interface",
        inInterface && holder.startsWith("[") && signature.equals("clone()"));
  }

  private void checkHandler(int i, Set<String> types) {
    boolean takesException = code.opcode(i) == Opcode.MOVE_EXCEPTION;
    forbid(29, i, "one move-exception for several types", takesException && types.size() > 1);
    forbid(23, i, "a handler that is a loop header", !target.isDebug() && loopHeaders.get(i));
  }
}
