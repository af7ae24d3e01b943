package dexlab.tools;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jf.dexlib2.iface.MethodParameter;
import org.jf.dexlib2.iface.debug.DebugItem;
import org.jf.dexlib2.iface.debug.EndLocal;
import org.jf.dexlib2.iface.debug.LineNumber;
import org.jf.dexlib2.iface.debug.LocalInfo;
import org.jf.dexlib2.iface.debug.RestartLocal;
import org.jf.dexlib2.iface.debug.StartLocal;

/**
 * Wherever a debugger can stop, at a line or inside a call, the register of each visible local
 * holds a value of the local's type.
 */
final class LocalRules {
  private final Code code;
  private final Target target;
  private final Deque<DebugItem> events = new ArrayDeque<>();
  /** By register. */
  private final Map<Integer, LocalInfo> visible = new HashMap<>();

  LocalRules(Code code, Target target) {
    this.code = code;
    this.target = target;
    code.body.getDebugItems().forEach(events::add);
    int register = code.firstArgument() + (code.isStatic() ? 0 : 1);
    for (MethodParameter parameter : code.method.getParameters()) {
      if (parameter.getName() != null) {
        visible.put(register, parameter);
      }
      register += Value.of(parameter.getType()).kind() == Value.Kind.WIDE ? 2 : 1;
    }
  }

  /** Must be called in the order of the code. */
  void check(int index, Value[] registers) {
    boolean canStop = code.opcode(index).canThrow();
    while (!events.isEmpty() && code.index(events.peek().getCodeAddress()) <= index) {
      DebugItem event = events.remove();
      canStop |= event instanceof LineNumber && code.index(event.getCodeAddress()) == index;
      if (event instanceof StartLocal start) {
        visible.put(start.getRegister(), start);
      } else if (event instanceof RestartLocal restart) {
        visible.put(restart.getRegister(), restart);
      } else if (event instanceof EndLocal end) {
        visible.remove(end.getRegister());
      }
    }
    if (canStop) {
      visible.forEach((register, local) -> checkLocal(index, local, registers[register]));
    }
  }

  private void checkLocal(int index, LocalInfo local, Value value) {
    String type = local.getType();
    if (!value.fits(Value.of(type).kind())) {
      code.report(index, "a local of the wrong kind (" + local.getName() + ")");
    } else if (!value.types().isEmpty()
        && value.types().stream().allMatch(actual -> target.areUnrelated(actual, type))) {
      code.report(index, "a local of an unrelated class (" + local.getName() + ")");
    }
  }
}
