"""Random method bodies. They always end, and javac finds every statement reachable."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .expressions import PRIMITIVES, Expressions, Variable

_CAUGHT = [
    "ArithmeticException",
    "ArrayIndexOutOfBoundsException",
    "NullPointerException",
    "Oops",
    "Oops | ClassCastException",
    "NegativeArraySizeException | ArithmeticException",
]
_MOST_DEPTH = 5


class Statements:
    def __init__(self, expressions: Expressions, result: str, budget: int) -> None:
        self._e = expressions
        self._rng = expressions.rng
        self._result = result
        self._budget = budget
        self._depth = 0
        self._names = 0
        self._jumps: list[str] = []  # the break and continue statements that are legal here
        self._finally_depth = 0

    def body(self, local_count: int) -> str:
        e = self._e
        lines = [self._declaration(initial=True) for _ in range(local_count)]
        while self._budget > 0:
            lines.append(self._try() if e.chance(0.3) else self._statement())
        share = self._rng.choice([1, 1, 1, 0.6, 0.2])
        lines += [f"mix({v.name});" for v in e.variables if e.chance(share)]
        return "\n".join([*lines, self._return()])

    def _name(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    @contextmanager
    def _scope(self, *jumps: str, repeats: int = 1, risk: float | None = None) -> Iterator[None]:
        e = self._e
        saved = (list(e.variables), e.repeats, e.risk, self._jumps)
        e.repeats *= repeats
        e.risk = e.risk if risk is None else risk
        self._jumps = [*self._jumps, *jumps]
        self._depth += 1
        yield
        self._depth -= 1
        e.variables, e.repeats, e.risk, self._jumps = saved

    def _block(self, *first: str, leave: float = 0, most: int = 4) -> str:
        """With the chance leave, it ends in a jump; the caller must allow for that."""
        outer = list(self._e.variables)
        lines = [*first, *(self._statement() for _ in range(self._rng.randint(0, most)))]
        if self._e.chance(leave):
            lines.append(self._jump())
        self._e.variables = outer
        return "{\n" + textwrap.indent("".join(line + "\n" for line in lines), "  ") + "}"

    def _statement(self) -> str:
        e = self._e
        self._budget -= 1
        e.cost += e.repeats
        options: list[tuple[float, Callable[[], str]]] = [
            (7, lambda: e.assignment(e.some_type(), self._rng.randint(0, 3)) + ";"),
            (1.5, self._declaration),
            (2, self._rotation),
            (0.5, self._array_fill),
            (2.5, lambda: f"mix({e.of(e.some_type(), self._rng.choice([0, 0, 2]))});"),
            (1.5, self._call),
            (0.8, lambda: "stop();"),
            (e.risk * 10, lambda: "mayThrow(0);"),
            (1 if self._jumps else 0.1, lambda: f"if ({e.of('boolean', 2)}) {self._jump()}"),
        ]
        if self._budget > 0 and self._depth < _MOST_DEPTH:
            options += [
                (2.5, self._if),
                (2.5 if e.repeats < 20 else 0, self._loop),
                (1.2, self._switch),
                (2, self._try),
                (0.6, self._synchronized),
                (0.4, self._labelled),
                (0.7, self._flag),
            ]
        return e.pick(options)

    def _declaration(self, initial: bool = False) -> str:
        e = self._e
        kind, name = e.some_type(), self._name("v")
        if initial and e.chance(0.7):
            text = f"{kind} {name} = {e.fresh(kind)};"
        elif initial or e.chance(0.8):
            text = f"{kind} {name} = {e.of(kind, 0 if initial else 3)};"
        else:
            text = (
                f"{kind} {name};\ntry {{ {name} = {e.of(kind)}; }}"
                f" catch (RuntimeException {self._name('e')}) {{ {name} = {e.of(kind, 0)}; }}"
            )
        e.variables.append(Variable(name, kind))
        return text

    def _rotation(self) -> str:
        """In a loop, this makes a cycle of phis, which needs a parallel move."""
        kind = self._e.some_type()
        names = [v.name for v in self._e.variables if v.kind == kind and v.assignable]
        if len(names) < 2:
            return self._declaration()
        ring = self._rng.sample(names, min(len(names), self._rng.randint(2, 6)))
        saved = self._name("t")
        moves = " ".join(f"{a} = {b};" for a, b in zip(ring, [*ring[1:], saved]))
        return f"{{ {kind} {saved} = {ring[0]}; {moves} }}"

    def _array_fill(self) -> str:
        """Like an array initialiser, but the array may be read or escape before it is full."""
        e = self._e
        element, name = e.some_type([*PRIMITIVES, "Box"]), self._name("a")
        size = self._rng.randint(4, 7)
        lines = [f"{element}[] {name} = new {element}[{size}];"]
        e.variables.append(Variable(name, f"{element}[]"))
        for position in range(size + e.chance(e.risk)):
            index = e.index(0) if e.chance(0.05) else position
            lines.append(
                f"{name}[{index}] = {e.of(element, 1) if e.chance(0.15) else e.constant(element)};"
            )
            if e.chance(0.1):
                lines.append(
                    e.assignment(f"{element}[]", 0) + ";" if e.chance(0.5) else "mayThrow(0);"
                )
        return " ".join(lines)

    def _flag(self) -> str:
        """A branch on a value that each earlier path makes constant invites jump threading."""
        e = self._e
        kind, name = e.some_type(["boolean", "int", "long", "float"]), self._name("f")
        first, second = e.constant(kind), e.constant(kind)
        condition = e.of("boolean", 1)
        e.variables.append(Variable(name, kind))
        with self._scope():
            setting = f"if ({condition}) {self._block(f'{name} = {second};', most=1)}"
            test = f"{name} {self._rng.choice(['==', '!='])} {self._rng.choice([first, second])}"
            return f"{kind} {name} = {first};\n{setting}\nif ({test}) {self._block(most=2)}"

    def _call(self) -> str:
        e = self._e
        kind = self._rng.choice(e.callees).result if e.callees else "void"
        call = e.call(kind, 2) or "next()"
        target = e.variable(kind, to_assign=True)
        return (
            f"{target} = {call};" if target and call != "next()" and e.chance(0.7) else f"{call};"
        )

    def _return(self) -> str:
        return "return;" if self._result == "void" else f"return {self._e.of(self._result, 2)};"

    def _jump(self) -> str:
        return self._e.pick(
            [
                (6 if self._jumps else 0, lambda: self._rng.choice(self._jumps)),
                (0.6, self._return),
                (0.3 + self._e.risk * 10, lambda: "throw new Oops();"),
            ]
        )

    def _if(self) -> str:
        condition = self._e.of("boolean")
        with self._scope():
            text = f"if ({condition}) {self._block(leave=0.2 if self._jumps else 0.03)}"
            return f"{text} else {self._block()}" if self._e.chance(0.5) else text

    def _loop(self) -> str:
        e = self._e
        label, counter, count = self._name("loop"), self._name("i"), self._rng.randint(1, 5)
        kind = self._rng.choice(["int", "int", "int", "long", "byte", "double"])
        with self._scope(f"break {label};", f"continue {label};", repeats=count):
            e.variables.append(Variable(counter, kind, assignable=False))
            extra = f" && {e.of('boolean', 2)}" if e.chance(0.2) else ""
            start = f"{kind} {counter} = 0;"
            form = self._rng.randrange(4)
            if form < 2:
                update = f", {e.assignment(e.some_type(), 1)}" if form else ""
                head = f"for ({start} {counter} < {count}{extra}; {counter}++{update})"
                return f"{label}: {head} {self._block(leave=0.05, most=5)}"
            if form == 2:
                body = self._block(most=5)
                return f"{start}\n{label}: do {body} while (++{counter} < {count}{extra});"
            body = self._block(f"if ({counter}++ >= {count}) break;", leave=0.05, most=5)
            return f"{start}\n{label}: while (true) {body}"

    def _switch(self) -> str:
        label = self._name("switch")
        base = self._rng.choice([0, 0, -3, 1000, 0x7FFFFFF8, -0x80000000])
        stride = self._rng.choice([1, 1, 2, 40000]) if abs(base) < 2000 else 1
        selector = f"({self._e.of('int', 2)} & 7) * {stride} + {base}"
        keys = self._rng.sample(range(8), self._rng.randint(1, 6))
        heads = [f"case {base + key * stride}:" for key in keys] + ["default:"] * self._e.chance(
            0.6
        )
        self._rng.shuffle(heads)
        with self._scope(f"break {label};"):
            # The last case falls out, so that the switch can complete.
            cases = [f"{head} {self._block(leave=0.5, most=2)}" for head in heads[:-1]]
            cases.append(f"{heads[-1]} {self._block(most=2)}")
        return (
            f"{label}: switch ({selector}) {{\n" + textwrap.indent("\n".join(cases), "  ") + "\n}"
        )

    def _try(self) -> str:
        e = self._e
        # javac copies a finally block to every exit, so nesting them multiplies the code.
        has_finally = self._finally_depth < 2 and e.chance(0.35)
        caught = self._rng.sample(_CAUGHT, self._rng.choice([0, 0, 1, 2]))
        if len(caught) == 2 and set(caught[0].split(" | ")) & set(caught[1].split(" | ")):
            caught.pop()
        if e.chance(0.8) or not (caught or has_finally):
            caught.append(self._rng.choice(["RuntimeException", "Exception", "Throwable"]))
        self._finally_depth += has_finally
        with self._scope(risk=self._rng.choice([0.03, 0.1, 0.25])):
            text = f"try {self._block(self._statement_in_own_scope(), most=5)}"
        with self._scope():
            for kinds in caught:
                name = self._name("e")
                watched = self._rng.sample(
                    e.variables, min(len(e.variables), self._rng.randint(0, 4))
                )
                reads = [f"mix({v.name});" for v in watched] + [f"mix({name});"] * e.chance(0.5)
                text += f" catch ({kinds} {name}) {self._block(*reads, leave=0.15, most=2)}"
            if has_finally:
                budget, self._budget = self._budget, min(self._budget, 2)
                text += f" finally {self._block(most=2)}"
                self._budget = budget
        self._finally_depth -= has_finally
        return text

    def _statement_in_own_scope(self) -> str:
        outer = list(self._e.variables)
        text = self._statement()
        self._e.variables = outer
        return text

    def _synchronized(self) -> str:
        lock = self._rng.choice(["LOCK", "Main.class", self._e.of("Box", 1)])
        with self._scope():
            return f"synchronized ({lock}) {self._block('mix(Thread.holdsLock(LOCK));')}"

    def _labelled(self) -> str:
        label = self._name("block")
        with self._scope(f"break {label};"):
            return f"{label}: {self._block(most=5)}"
