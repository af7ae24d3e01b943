"""Seeded random programs of several packages, for the shrinker.

They have what whole-program work can get wrong: initialisers with effects, package-private and
protected overrides, unused interfaces, enums, lambdas, exceptions, and reflection with its rules.
Every step adds to a log, so a change in order shows, and caught exceptions print their frames.
"""

import random
from dataclasses import dataclass, field

from ..programs import Program, parse

_ACCESS = ["", "protected ", "public "]
_CLASS_METHODS = ["a", "b", "work"]  # The first two are names that renaming hands out.
_INTERFACE_METHODS = ["c", "call"]
_PARAMETERS = "(int n, Object o)"

_LOG = """public class Log {
  public static int fuel;
  public static StringBuilder text = new StringBuilder();
  public static int say(String what, int n) { text.append(what).append(n).append(' '); return n; }
  public static String opaque(String text) { return new StringBuilder(text).reverse().toString(); }
  public static int apply(Function function, int n) { return function.apply(n); }
  public static int trace(Throwable e) {
    text.append('\\n');
    for (StackTraceElement frame : e.getStackTrace()) text.append("\\tat " + frame + "\\n");
    return 1;
  }
  public static int length(Object text) { return say(text + ":", 1); }
  public static final Object LEFT = new Object(), RIGHT = new Object(), SAME = LEFT;
  public static int side(Object o) { return o == LEFT ? 1 : o == RIGHT ? 2 : 3; }
  public abstract static class Job {
    protected Job(int n) { if (n == 4) throw new Problem(n); }
    public abstract int work(int n);
    public int rest(int n) { return n - 1; }
    public final int both(int n) { return fuel-- <= 0 ? n : work(n) + rest(n); }
    public String toString() { return "job" + both(2); }
  }
  public interface Function { int apply(int n); }
  public static class Plain extends IllegalStateException {}
  public static class Problem extends RuntimeException {
    public final int code;
    public Problem(int code) { this.code = code; }
  }
  public static final class Pair {
    public int first;
    public final long second;
    public Pair(int first, long second) { this.first = first; this.second = second; }
    public int sum() { return first + (int) second; }
  }
}
"""


@dataclass(eq=False)
class _Type:
    package: str
    simple_name: str
    kind: str  # "class", "abstract class", "interface" or "enum"
    is_public: bool
    superclass: "_Type | None" = None
    interfaces: list["_Type"] = field(default_factory=list)
    methods: dict[str, tuple[str, bool]] = field(default_factory=dict)  # access, and has code
    helper_access: str = ""

    @property
    def name(self) -> str:
        return f"{self.package}.{self.simple_name}"

    @property
    def is_class(self) -> bool:
        return self.kind.endswith("class")

    def chain(self) -> list["_Type"]:
        return [self, *(self.superclass.chain() if self.superclass else [])]

    def supertypes(self) -> list["_Type"]:
        parents = [*([self.superclass] if self.superclass else []), *self.interfaces]
        return list(dict.fromkeys([self, *(t for p in parents for t in p.supertypes())]))

    def sees(self, other: "_Type") -> bool:
        return other.is_public or other.package == self.package

    def can_call(self, receiver: "_Type", name: str) -> bool:
        chain = [t for t in receiver.chain() if name in t.methods]
        if not chain:
            return any(name in t.methods for t in receiver.supertypes())
        between = receiver.chain()[: receiver.chain().index(chain[0]) + 1]
        is_near = all(t.package == self.package for t in between)
        return chain[0].methods[name][0] == "public " or is_near


def _new_type(rng: random.Random, root: str, earlier: list[_Type]) -> _Type:
    kinds = ["interface"] if len(earlier) < 3 else ["class"] * 5 + ["abstract class", "enum"]
    package = root + rng.choice(["", ".p", ".p", ".q"])
    made = _Type(package, f"T{len(earlier)}", rng.choice(kinds), rng.random() < 0.75)
    made.helper_access = rng.choice(["", "public ", "public "])
    visible = [t for t in earlier if made.sees(t)]
    interfaces = [t for t in visible if t.kind == "interface"]
    if made.kind != "enum":
        made.interfaces = rng.sample(interfaces, min(len(interfaces), rng.choice([0, 1, 1, 2])))
    if made.is_class and (classes := [t for t in visible if t.is_class]) and rng.random() < 0.6:
        made.superclass = rng.choice(classes)
        made.helper_access = made.superclass.helper_access or made.helper_access
    for name in _INTERFACE_METHODS if made.kind != "enum" else []:
        inherited = [t.methods[name] for t in made.supertypes() if name in t.methods]
        is_settled = len(inherited) == 1 and inherited[0][1]
        is_settled |= any(name in t.methods and t.methods[name][1] for t in made.chain()[1:2])
        if (inherited and not is_settled) or rng.random() < 0.4:
            made.methods[name] = ("public ", made.kind == "class" or rng.random() < 0.6)
    for name in _CLASS_METHODS if made.is_class else []:
        above = [_ACCESS.index(t.methods[name][0]) for t in made.chain() if name in t.methods]
        if rng.random() < 0.5:
            least = max(above, default=0)
            made.methods[name] = (rng.choice(_ACCESS[least:]), True)
    return made


class _Code:
    """Writes the code of one type. Each method has an int n and an Object o."""

    def __init__(self, rng: random.Random, owner: _Type, types: list[_Type], rules: set[str]):
        self._rng = rng
        self._owner = owner
        self._types = [t for t in types if owner.sees(t)]
        self._rules = rules
        self._has_this = False
        self._names = 0

    def _pick(self, *kinds: str) -> _Type | None:
        chosen = [t for t in self._types if t.kind in kinds]
        return self._rng.choice(chosen) if chosen else None

    def _fresh(self) -> str:
        self._names += 1
        return f"v{self._names}"

    def _object(self) -> str:
        made = self._pick("class")
        choices = ["o", "o", "null", '"text"', *(["this"] if self._has_this else [])]
        choices.append("Log." + self._rng.choice(["LEFT", "RIGHT", "SAME"]))
        return self._rng.choice(choices + ([f"new {made.name}(n)"] * 3 if made else []))

    def _arguments(self, depth: int) -> str:
        return f"({self.number(depth - 1)}, {self._object()})"

    def _virtual_call(self, depth: int) -> str | None:
        made = self._pick("class")
        if not made:
            return None
        view = self._rng.choice([t for t in made.supertypes() if t in self._types])
        names = [n for n in _CLASS_METHODS + _INTERFACE_METHODS if self._owner.can_call(view, n)]
        if not names:
            return None
        call = self._rng.choice(names) + self._arguments(depth)
        return self._rng.choice(
            [
                f"(({view.name}) new {made.name}({self.number(depth - 1)})).{call}",
                f"(({view.name}) new {made.name}(n)).{call}",
                f"(o instanceof {view.name} ? (({view.name}) o).{call} : 7)",
                f"(({view.name}) o).{call}" if self._rng.random() < 0.2 else "n",
            ]
        )

    def _static_use(self, depth: int) -> str | None:
        target = self._pick("class", "abstract class")
        if not target or not (target.helper_access or target.package == self._owner.package):
            return None
        value = self.number(depth - 1)
        uses = ["helper" + self._arguments(depth), f"tiny({value})", "constant(5, n)", "shared"]
        uses += ["shared++", f"unread = {value}", "settled", f"get(null, {value})"]
        if target.kind == "class":
            uses.append(f"get(new {target.name}(n), 1)")
        return f"({target.name}.{self._rng.choice(uses)})"

    def _enum_use(self, depth: int) -> str | None:
        target = self._pick("enum")
        if not target:
            return None
        value = f"{target.name}.of({self.number(depth - 1)})"
        common = [
            f"{value}.ordinal()",
            f"({value} == {target.name}.TWO ? 1 : 2)",
            f"{value}.weight",
            f"{target.name}.score({value})",
        ]
        rare = [
            f"{value}.name().length()",
            f'{target.name}.valueOf("ONE").ordinal()',
            f"java.util.EnumSet.of({value}).size()",
            f"{target.name}.values().length",
            f'Log.length("e" + {value})',
        ]
        return self._rng.choice(common if self._rng.random() < 0.8 else rare)

    def _lambda(self, depth: int) -> str:
        name = self._fresh()
        return f"Log.apply({name} -> {name} + {self.number(depth - 1)}, {self.number(0)})"

    def _job(self, depth: int) -> str:
        """An anonymous class. Those of one program differ in their fields and overrides."""
        state = self._rng.choice(["", "", "int own = n;", "long own = 3;", "final Object own = o;"])
        extra = ' + Log.say("own", own == own ? 1 : 0)' if state else ""
        had_this, self._has_this = self._has_this, False
        rest = f"public int rest(int k) {{ return {self.number(0)}; }}"
        work = f"public int work(int k) {{ return k + {self.number(depth - 1)}{extra}; }}"
        self._has_this = had_this
        members = f"{state} {work} {self._rng.choice(['', rest])}"
        made = f"new Log.Job({self.number(0)}) {{ {members} }}"
        return self._rng.choice([f"{made}.both(n)", f'Log.length("<" + {made} + n)'])

    def _text(self, depth: int) -> str:
        part = self._rng.choice([self.number(depth - 1), f"Log.side({self._object()})"])
        return f'Log.length("t" + ({part}))'

    def _own_use(self, depth: int) -> str | None:
        if not self._has_this or not self._owner.is_class:
            return None
        uses = ["state", "state++", "fixed", "secret" + self._arguments(depth)]
        parent = self._owner.superclass
        for name, (access, has_code) in parent.methods.items() if parent else []:
            if has_code and access:
                uses.append(f"super.{name}{self._arguments(depth)}")
        return self._rng.choice(uses)

    def _interface_use(self, depth: int) -> str | None:
        target = self._pick("interface")
        use = self._rng.choice(["MARK", "util" + self._arguments(depth)])
        return f"{target.name}.{use}" if target else None

    def number(self, depth: int) -> str:
        if depth <= 0:
            return self._rng.choice(["n", "n", "n + 1", "0", "3", "(o == null ? 1 : 2)"])
        makers = [self._virtual_call] * 4 + [self._static_use] * 4 + [self._own_use] * 2
        makers += [self._enum_use, self._enum_use, self._lambda, self._interface_use]
        makers += [self._job, self._text]
        plain = f"new Log.Pair({self.number(0)}, n).sum()"
        return self._rng.choice(makers)(depth) or plain

    def _reflection(self) -> str:
        target = self._pick("class")
        if not target or not target.helper_access or not target.is_public:
            return "sum++;"
        found, method, shared = f"{target.name}.class", '"helper"', '"shared"'
        if self._rng.random() < 0.4:
            found = f'Class.forName("{target.name}")'
        elif self._rng.random() < 0.5:
            found = f'Class.forName(Log.opaque("{target.name[::-1]}"))'
            method, shared = 'Log.opaque("repleh")', 'Log.opaque("derahs")'
            members = "static int helper(...); static int shared; <init>(int);"
            self._rules.add(f"-keep class {target.name} {{ {members} }}")
        use = self._rng.choice(
            [
                f"sum += (Integer) {found}.getMethod({method}, int.class, Object.class)"
                ".invoke(null, n, o);",
                f"sum += {found}.getField({shared}).getInt(null);",
                f"sum += {found}.getConstructor(int.class).newInstance(n) == o ? 1 : 2;",
            ]
        )
        handler = "if (e.getCause() == null) throw new Error(e); sum--;"
        return f"try {{ {use} }} catch (ReflectiveOperationException e) {{ {handler} }}"

    def _statement(self) -> str:
        value, name = self.number(2), self._fresh()
        caught = self._rng.choice(["Log.Problem", "NullPointerException", "RuntimeException"])
        thrown = self._rng.choice(["Problem(sum)", "Problem(sum)", "Plain()"])
        handled = self._rng.choice(["sum", "Log.trace(e)"])
        forms = [f"sum += {value};"] * 4 + [
            f"if ({value} % 3 == 0) sum ^= {self.number(1)};",
            f"if ({value} % 5 == 1) throw new Log.{thrown};",
            f'if ({value} % 11 == 2) throw new IllegalStateException("s" + sum);',
            f"try {{ sum += {value}; }} catch ({caught} e)"
            f' {{ sum = Log.say("caught", {handled}); }}',
            f'try {{ sum += {value}; }} finally {{ Log.say("finally", sum); }}',
            f"for (int {name} = 0; {name} < 2; {name}++) sum += {name} * {value};",
            f"synchronized (Log.class) {{ sum -= {value}; }}",
        ]
        return self._reflection() if self._rng.random() < 0.04 else self._rng.choice(forms)

    def body(self, label: str, has_this: bool) -> str:
        self._has_this = has_this
        if self._rng.random() < 0.2:
            return f"{{ return {self.number(0)}; }}"
        statements = [self._statement() for _ in range(self._rng.randint(1, 2))]
        start = f'int sum = Log.say("{self._owner.simple_name}.{label}:", n);'
        lines = ["if (Log.fuel-- <= 0) return n;", start, *statements, "return sum;"]
        return "{\n" + "".join(f"    {line}\n" for line in lines) + "  }"


def _enum_members(rng: random.Random, name: str) -> list[str]:
    body = " { int extra() { return 9; } }" if rng.random() < 0.25 else ""
    effect = f' Log.say("{name}.<init>:", weight);' if rng.random() < 0.25 else ""
    absent = "n % 7 == 6 ? null : " if rng.random() < 0.4 else ""
    return [
        f"ONE(4), TWO(5){body}, THREE(6);",
        "public final int weight;",
        f"{name}(int weight) {{ this.weight = weight;{effect} }}",
        "int extra() { return 1; }",
        f"public static {name} of(int n) {{",
        f"  return {absent}n % 3 == 0 ? ONE : n > 4 ? TWO : THREE;",
        "}",
        f"public static int score({name} e) {{",
        "  switch (e) { case THREE: return 30; case ONE: return e.extra(); default: return -1; }",
        "}",
    ]


def _class_members(rng: random.Random, made: _Type, code: _Code) -> list[str]:
    name, access = made.simple_name, made.helper_access
    effect = f'Log.say("{name}.<clinit>:", 2)'
    lock = "synchronized " if rng.random() < 0.2 else ""
    parent = "super(n + 1); " if made.superclass else ""
    said = f'Log.say("{name}.<init>:", n); ' if rng.random() < 0.4 else ""
    return [
        f"{access}static int shared{rng.choice(['', ' = 11', ' = ' + effect])}, unread;",
        f"{access}static int settled{rng.choice(['', ' = 12'])};",
        "private int state; private final int fixed; private Object kept;",
        f"public {name}(int n) {{ {parent}{said}state = n; fixed = 8; kept = this; }}",
        f"{access}static {lock}int tiny(int n) {{ return n + shared; }}",
        f"{access}static int constant(int k, int unused) {{ return k > 4 ? k * 2 : tiny(k); }}",
        f"{access}static int get({name} it, int n) {{ return n == 0 ? 0 : it.state; }}",
        f"{access}static int helper{_PARAMETERS} {code.body('helper', False)}",
        f"private {lock}int secret{_PARAMETERS} {code.body('secret', True)}",
    ]


def _source(rng: random.Random, made: _Type, code: _Code, root: str) -> str:
    head = f"{'public ' * made.is_public}{made.kind} {made.simple_name}"
    if made.superclass:
        head += f" extends {made.superclass.name}"
    if made.interfaces:
        word = "implements" if made.is_class else "extends"
        head += f" {word} " + ", ".join(t.name for t in made.interfaces)
    if made.kind == "enum":
        lines = _enum_members(rng, made.simple_name)
    elif made.is_class:
        lines = _class_members(rng, made, code)
    else:
        mark = rng.choice(["1", f'Log.say("{made.simple_name}.<clinit>:", 1)'])
        lines = [f"int MARK = {mark};", f"static int util{_PARAMETERS} {code.body('util', False)}"]
    for name, (access, has_code) in made.methods.items():
        if has_code:
            modifier = access if made.is_class else "default "
            lines.append(f"{modifier}int {name}{_PARAMETERS} {code.body(name, True)}")
        else:
            lines.append(f"public abstract int {name}{_PARAMETERS};")
    members = "".join(f"  {line}\n" for line in lines)
    return f"package {made.package};\nimport {root}.Log;\n{head} {{\n{members}}}\n"


def _harmless_rules(rng: random.Random, types: list[_Type]) -> list[str]:
    """Rules that pin some things and not their neighbours, which must change no behaviour."""
    rules = []
    for made in rng.sample(types, rng.choice([0, 0, 1, 3])):
        option = rng.choice(["-keep", "-keepnames", "-keepclassmembers", "-keep,allowobfuscation"])
        members = rng.choice(["<init>(...);", "*;", "int a(...);", "int c(...);", "<fields>;"])
        rules.append(f"{option} class {made.name} {{ {members} }}")
    return rules


def program(seed: int) -> Program:
    rng = random.Random(seed)
    root = f"whole{seed}"
    types: list[_Type] = []
    for _ in range(rng.randint(8, 13)):
        types.append(_new_type(rng, root, types))
    rules = set(_harmless_rules(rng, types))
    sources = {"Log.java": f"package {root};\n{_LOG}"}
    for made in types:
        code = _Code(rng, made, types, rules)
        sources[f"{made.simple_name}.java"] = _source(rng, made, code, root)
    code = _Code(rng, _Type(root, "Main", "interface", True), types, rules)
    steps = range(rng.randint(2, 6))
    methods = "".join(
        f"  static int step{i}{_PARAMETERS} {code.body('step', False)}\n" for i in steps
    )
    calls = "".join(
        f'    Log.fuel = 25; try {{ Log.say("=", step{i}({rng.randint(0, 9)}, args)); }}'
        ' catch (Log.Problem e) { Log.say("problem", e.code + Log.trace(e)); }'
        ' catch (IllegalStateException e) { Log.say("plain", Log.trace(e)); }'
        ' catch (NullPointerException e) { Log.say("null", Log.trace(e)); }'
        ' catch (ClassCastException e) { Log.say("cast", Log.trace(e)); }\n'
        for i in steps
    )
    directives = "".join(f"// keep: {rule}\n" for rule in sorted(rules))
    sources[
        "Main.java"
    ] = f"""// traces: retraced
{directives}package {root};
public class Main {{
{methods}  public static void main(String[] args) {{
{calls}    System.out.println(Log.text);
  }}
}}
"""
    return parse(root, sources)[0]
