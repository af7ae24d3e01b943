"""Random Java expressions over the variables in scope. Each has exactly the type asked for."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

NARROW = ["byte", "short", "char"]
NUMBERS = [*NARROW, "int", "long", "float", "double"]
PRIMITIVES = ["boolean", *NUMBERS]
OBJECTS = ["Box", "Shape", "String", "Object"]
ARRAYS = [f"{element}[]" for element in [*PRIMITIVES, "Box"]]
TYPES = [*PRIMITIVES, *OBJECTS, *ARRAYS]

# Around the limits of literal operands and of the const forms; 0x3f800000 is also 1f.
_INTS = [0, 0, 0, 1, 1, -1, 2, 3, 7, 8, -8, -9, 31, 32, 33, 63, 127, 128, -128, -129, 255, 32767]
_INTS += [32768, -32768, -32769, 65535, 65536, 0x3F800000, 0x7FFFFFFF, -0x80000000]
_LONGS = [
    0,
    0,
    1,
    -1,
    2,
    64,
    32768,
    1 << 31,
    1 << 32,
    1 << 48,
    0x3FF << 52,
    (1 << 63) - 1,
    -1 << 63,
]
_REALS = [
    "0.0",
    "0.0",
    "-0.0",
    "1.0",
    "1.0",
    "-1.0",
    "2.0",
    "0.1",
    "1e10",
    "1.4e-45",
    "0.0 / 0",
    "1.0 / 0",
]


@dataclass(frozen=True)
class Variable:
    name: str
    kind: str
    assignable: bool = True


@dataclass(frozen=True)
class Method:
    name: str
    result: str
    parameters: list[str]
    is_static: bool
    cost: int  # a bound on the statements that one call runs


def field_name(kind: str) -> str:
    return kind.replace("[]", "s").lower() + "Field"


@dataclass
class Expressions:
    rng: random.Random
    palette: list[str]  # the types that this method favours
    callees: list[Method]
    variables: list[Variable] = field(default_factory=list)
    risk: float = 0.01  # the chance that an operation which can throw goes unguarded
    repeats: int = 1  # how often the enclosing loops may run
    cost: int = 0

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, options: list[tuple[float, Callable[[], str]]]) -> str:
        weights, makers = zip(*options)
        maker: Callable[[], str] = self.rng.choices(makers, weights)[0]
        return maker()

    def some_type(self, among: list[str] = TYPES) -> str:
        favoured = [kind for kind in self.palette if kind in among]
        return self.rng.choice(favoured if favoured and self.chance(0.85) else among)

    def variable(self, kind: str, to_assign: bool = False) -> str | None:
        found = [
            v.name for v in self.variables if v.kind == kind and (v.assignable or not to_assign)
        ]
        return self.rng.choice(found) if found else None

    def constant(self, kind: str) -> str:
        choice = self.rng.choice
        if kind == "boolean":
            return choice(["true", "false"])
        if kind == "int":
            return f"({choice(_INTS)})"
        if kind in NARROW:
            return f"(({kind}) {choice(_INTS)})"
        if kind == "long":
            return f"({choice(_LONGS)}L)"
        if kind in ("float", "double"):
            return f"(({kind}) ({choice(_REALS)}))"
        if self.chance(0.02 + self.risk):
            return f"(({kind}) null)"
        return choice(['"a"', '"bc"', '""']) if kind == "String" else self.fresh(kind)

    def fresh(self, kind: str) -> str:
        """A value that no compiler can know, and that differs from its neighbours."""
        if kind == "boolean":
            return "(next() < 0)"
        if kind in NUMBERS:
            return "nextLong()" if kind == "long" else f"(({kind}) next())"
        if kind in ARRAYS:
            return "boxes()" if kind == "Box[]" else f"(new {kind[:-2]}[4])"
        if kind == "String":
            return "Integer.toString(next() & 7)"
        return f"(({kind}) new {'Box' if kind == 'Box' else 'Ring'}(next()))"

    def of(self, kind: str, depth: int = 3) -> str:
        if depth <= 0 or self.chance(0.22):
            if self.chance(0.05 if kind == "boolean" else 0.2):  # javac folds constant conditions
                return self.constant(kind)
            return self.variable(kind) or self._converted(kind)
        depth -= 1
        options: list[tuple[float, Callable[[], str]]] = [
            (
                1.2,
                lambda: f"({self.of('boolean', depth)} ? {self.of(kind, depth)} : {self.of(kind, depth)})",
            ),
            (1.2, lambda: self.place(kind, depth)),
            (1.0, lambda: f"({self.assignment(kind, depth)})"),
            (1.0, lambda: self.call(kind, depth) or self.of(kind, depth)),
            (0.15, lambda: self._switch(kind, depth)),
            (0.15, lambda: self._overwritten(kind, depth)),
        ]
        if kind == "boolean":
            options.append((12, lambda: self._condition(depth)))
        elif kind in NUMBERS:
            options.append((10, lambda: self._arithmetic(kind, depth)))
        else:
            options.append((4, lambda: self._reference(kind, depth)))
        return self.pick(options)

    def _converted(self, kind: str) -> str:
        source = self.variable(self.some_type(NUMBERS))
        if source and kind in NUMBERS:
            return f"(({kind}) {source})"
        return f"({source} > 0)" if source and kind == "boolean" else self.fresh(kind)

    def index(self, depth: int) -> str:
        if self.chance(0.3):
            return str(self.rng.randrange(4))
        return f"{self.of('int', depth)} & {7 if self.chance(self.risk) else 3}"

    def place(self, kind: str, depth: int) -> str:
        """A field or an array element."""
        if f"{kind}[]" in ARRAYS and self.chance(0.5):
            return f"({self.of(f'{kind}[]', depth - 1)})[{self.index(depth - 1)}]"
        if kind in PRIMITIVES and self.chance(0.5):
            return f"{self.of('Box', depth - 1)}.{field_name(kind)}"
        return f"Main.{field_name(kind)}"

    def assignment(self, kind: str, depth: int) -> str:
        local = self.variable(kind, to_assign=True) if self.chance(0.8) else None
        target = local or self.place(kind, depth)
        if kind == "boolean" and self.chance(0.4):
            return f"{target} {self.rng.choice('&|^')}= {self.of(kind, depth)}"
        if kind in NUMBERS and self.chance(0.12):
            return self.rng.choice(["{}++", "{}--", "++{}", "--{}"]).format(target)
        if kind in NUMBERS and self.chance(0.5):
            operator, operand = self._operation(kind, depth)
            return f"{target} {operator}= {operand}"
        return f"{target} = {self.of(kind, depth)}"

    def call(self, kind: str, depth: int) -> str | None:
        affordable = [m for m in self.callees if m.result == kind and m.cost * self.repeats < 600]
        if not affordable or self.cost > 3000:
            return None
        method = self.rng.choice(affordable)
        self.cost += method.cost * self.repeats
        depth = min(
            depth, 2 if len(method.parameters) < 5 else 1 if len(method.parameters) < 12 else 0
        )
        receiver = "" if method.is_static else f"{self.variable('Main') or 'instance'}."
        return f"{receiver}{method.name}({', '.join(self.of(p, depth) for p in method.parameters)})"

    def _operation(self, kind: str, depth: int) -> tuple[str, str]:
        """An operator and its right operand."""
        integral = kind not in ("float", "double")
        operator = self.rng.choice("+ - + - * / %".split() + integral * "& | ^ ^ << >> >>>".split())
        operand = self.of("int" if operator[0] in "<>" else kind, depth)
        if integral and operator in "/%" and not self.chance(self.risk * 2):
            operand = f"({operand} | 1)"
        return operator, operand

    def _arithmetic(self, kind: str, depth: int) -> str:
        if kind in NARROW:
            return f"(({kind}) {self.of(self.some_type(NUMBERS), depth)})"
        options: list[tuple[float, Callable[[], str]]] = [
            (8, lambda: "({} {} {})".format(self.of(kind, depth), *self._operation(kind, depth))),
            (2, lambda: f"(({kind}) {self.of(self.some_type(NUMBERS), depth)})"),
            (0.6, lambda: f"(- {self.of(kind, depth)})"),
            (0.4, lambda: f"Math.max({self.of(kind, depth)}, {self.of(kind, depth)})"),
            (self.risk * 8, lambda: f"(({kind}) mayThrow({self.of('long', depth)}))"),
        ]
        if kind == "int":
            options += [
                (0.3, lambda: f"(~{self.of(kind, depth)})"),
                (0.3, lambda: f"({self.of(self.some_type(ARRAYS), depth)}).length"),
                (0.3, lambda: f"({self.of('boolean', depth)} ? 1 : 0)"),
                (0.2, lambda: f"{self.of('String', depth)}.length()"),
            ]
        if kind == "long":
            arguments = ("long", "int", "double")
            options.append(
                (
                    0.6,
                    lambda: "{}.area({}, {}, {})".format(
                        *(self.of(k, depth) for k in ("Shape", *arguments))
                    ),
                )
            )
        return self.pick(options)

    def _condition(self, depth: int) -> str:
        def binary(kind: str, operators: str) -> str:
            right = f"({kind}) 0" if kind in NUMBERS and self.chance(0.25) else self.of(kind, depth)
            return f"({self.of(kind, depth)} {self.rng.choice(operators.split())} {right})"

        return self.pick(
            [
                (7, lambda: binary(self.some_type(NUMBERS), "< <= > >= < > == !=")),
                (2, lambda: f"(({self.of('int', depth)} & {1 << self.rng.randrange(4)}) == 0)"),
                (3, lambda: binary("boolean", "&& || && || & | ^ == !=")),
                (1, lambda: f"(!{self.of('boolean', depth)})"),
                (0.5, lambda: binary(self.rng.choice(["Box", "Shape"]), "== !=")),
                (0.5, lambda: f"({self.of(self.some_type(OBJECTS + ARRAYS), depth)} != null)"),
                (
                    0.6,
                    lambda: f"({self.of('Object', depth)} instanceof {self.rng.choice(['Box', 'Shape', 'int[]'])})",
                ),
            ]
        )

    def _reference(self, kind: str, depth: int) -> str:
        if kind == "Object":
            return (
                f"((Object) {self.of(self.some_type(['Box', 'Shape', 'String', *ARRAYS]), depth)})"
            )
        if self.chance(0.1):
            return f"(({kind}) (Object) {self.of('Object' if self.chance(self.risk) else kind, depth)})"
        if kind in ARRAYS:
            if self.chance(self.risk):
                return f"(new {kind[:-2]}[{self.of('int', depth)} % 6])"
            constant = self.chance(0.4)
            elements = (
                self.constant(kind[:-2]) if constant else self.of(kind[:-2], depth - 1)
                for _ in range(self.rng.choice([4, 4, 5, 6, 9]))
            )
            return f"(new {kind} {{{', '.join(elements)}}})"
        if kind == "String":
            number = self.of(self.rng.choice(["int", "long", "boolean", "byte"]), depth)
            return self.rng.choice([f'("s" + {number})', f"new String({self.of(kind, depth)})"])
        if kind == "Shape" and self.chance(0.6):
            return f"((Shape) ({self.of('boolean', depth)} ? new Ring({self.of('int', depth)}) : {self.of('Box', depth)}))"
        return f"(({kind}) new Box({self.of('int', depth)}, {self.of('long', depth)}, {self.of('double', depth)}))"

    def _overwritten(self, kind: str, depth: int) -> str:
        """A local's value that passes branches on the stack, and outlives an assignment to it."""
        name = self.variable(kind, to_assign=True)
        if not name or kind not in NUMBERS:
            return self.of(kind, depth)
        key = self.rng.choice(["0", "1", f"{self.of('int', depth)} & 1"])
        loop = self.rng.choice(["", "while ((next() & 3) == 0) next();"])
        old = f"switch ({key}) {{ case 0 -> {name}; default -> {{ {loop} yield {name}; }} }}"
        return f"(({kind}) (({old}) - ({name} = {self.of(kind, depth)})))"

    def _switch(self, kind: str, depth: int) -> str:
        """Statements and branches with operands waiting on the stack."""
        return (
            f"(({kind}) switch ({self.of('int', depth)} & 3) {{ case 0 -> {self.of(kind, depth)};"
            f" case 2 -> {{ {self.assignment(self.some_type(), depth)}; yield {self.of(kind, 0)}; }}"
            f" default -> {self.of(kind, 0)}; }})"
        )
