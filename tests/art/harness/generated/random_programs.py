"""Seeded random programs: a few methods that mix all they compute into a printed hash."""

import functools
import random
import sys
import textwrap
from pathlib import Path

from .. import cache
from ..programs import Program, parse
from .expressions import PRIMITIVES, TYPES, Expressions, Method, Variable, field_name
from .statements import Statements

_GENERATOR = ("expressions", "statements", "random_programs")
_PRELUDE = """\
interface Shape { long area(long scale, int a, double b); }

class Oops extends RuntimeException {}

class Ring implements Shape {
  final int size;
  Ring(int size) { this.size = size; }
  public long area(long scale, int a, double b) { return scale - size + a + (long) b; }
  public int hashCode() { return size; }
}

class Box implements Shape {
  BOX_FIELDS
  Box(int i) { this(i, i * 31L, i); }
  Box(int i, long l, double d) { intField = i; longField = l; doubleField = d; }
  public long area(long scale, int a, double b) { return longField += scale ^ a ^ (long) b; }
  public int hashCode() { return intField + (int) longField + byteField + shortField + charField; }
}

class Main {
  static final Object LOCK = new Object();
  static final Main instance = new Main();
  static long hash;

  static void mix(long value) { hash = (hash ^ value ^ (hash >>> 31)) * 0x9e3779b97f4a7c15L + 1; }
  static void mix(double value) { mix(Double.doubleToLongBits(value)); }
  static void mix(boolean value) { mix(value ? 3 : 5); }
  static void mix(Object value) {
    if (value instanceof Shape || value instanceof String) mix(value.hashCode());
    else if (value == null) mix(7);
    else if (value.getClass().isArray()) mix(java.util.Arrays.deepHashCode(new Object[] {value}));
    else mix(value.getClass().getSimpleName());
  }
  static long nextLong() { mix(11); return hash; }
  static int next() { return (int) (nextLong() >> 32) >> (int) (hash >> 20 & 28); }
  static long mayThrow(long value) { if ((nextLong() >>> 62) == 0) throw new Oops(); return value; }
  static Box[] boxes() { return new Box[] {new Box(1), new Box(2), new Box(3), new Box(4)}; }
  static void stop() {}
  static void report(String method) {
    System.out.println(method + " " + hash + " " + Thread.holdsLock(LOCK)
        + Thread.holdsLock(Main.class) + Thread.holdsLock(instance));
  }
""".replace(
    "BOX_FIELDS", " ".join(f"{kind} {field_name(kind)};" for kind in PRIMITIVES)
)


def _count(rng: random.Random, ranges: list[tuple[int, int, int]]) -> int:
    """Each range is a weight, a least and a greatest value."""
    _, least, greatest = rng.choices(ranges, [weight for weight, _, _ in ranges])[0]
    return rng.randint(least, greatest)


def _method(rng: random.Random, earlier: list[Method]) -> tuple[Method, str]:
    palette = rng.sample(["int", "int", "long", "long", "double", "float"], 2) + rng.sample(
        TYPES, 2
    )
    expressions = Expressions(rng, palette, list(earlier))
    parameter_count = _count(rng, [(65, 0, 4), (32, 5, 16), (3, 40, 120)])
    # Registers run out at 16 for most instructions, and at 256 for nearly all.
    local_count = _count(rng, [(45, 0, 6), (40, 7, 20), (9, 21, 60), (6, 170, 360)])
    parameters = [expressions.some_type() for _ in range(parameter_count)]
    result = "void" if rng.random() < 0.15 else expressions.some_type()
    is_static = rng.random() < 0.6
    expressions.variables = [Variable(f"p{n}", kind) for n, kind in enumerate(parameters)]
    declared = ", ".join(f"{v.kind} {v.name}" for v in expressions.variables)
    if not is_static:
        expressions.variables.append(Variable("this", "Main", assignable=False))
    body = Statements(expressions, result, _count(rng, [(25, 1, 5), (75, 6, 30)])).body(local_count)
    cost = expressions.cost + local_count + parameter_count
    method = Method(f"m{len(earlier)}", result, parameters, is_static, cost)
    modifiers = "static " * is_static + "synchronized " * (rng.random() < 0.1)
    text = f"{modifiers}{result} {method.name}({declared}) {{\n{textwrap.indent(body, '  ')}\n}}\n"
    return method, text


def _driver(values: Expressions, method: Method) -> str:
    call = f"instance.{method.name}({', '.join(map(values.fresh, method.parameters))})"
    return f"""static void run_{method.name}() {{
  for (int round = 0; round < 6; round++) {{
    reset();
    try {{ {call if method.result == "void" else f"mix({call})"}; }} catch (RuntimeException e) {{ mix(e); }}
    mixFields();
  }}
  report("{method.name}");
}}
"""


def _source(seed: int) -> str:
    rng = random.Random(seed)
    values = Expressions(rng, [], [])
    methods: list[Method] = []
    members = [
        " ".join(f"static {kind} {field_name(kind)};" for kind in TYPES),
        f"static void reset() {{ {' '.join(f'{field_name(k)} = {values.fresh(k)};' for k in TYPES)} }}",
        f"static void mixFields() {{ {' '.join(f'mix({field_name(k)});' for k in TYPES)} }}\n",
    ]
    for _ in range(rng.randint(2, 4)):
        method, text = _method(rng, methods)
        methods.append(method)
        members += [text, _driver(values, method)]
    runs = " ".join(f"run_{method.name}();" for method in methods)
    members.append(f"public static void main(String[] args) {{ hash = {seed}; {runs} }}")
    body = textwrap.indent("\n".join(members), "  ")
    return f"// javac: -XDstringConcat=inline\npackage random{seed};\n\n{_PRELUDE}{body}\n}}\n"


@functools.cache
def _generator() -> Path:
    """Stands for the text of the generator, and for the Python whose random numbers it draws."""
    files = [Path(__file__).with_stem(name) for name in _GENERATOR]
    return cache.entry([file.read_text() for file in files], sys.version_info[:2])


def program(seed: int) -> Program:
    cached = cache.entry(_generator().name, seed)
    if not cached.exists():
        cache.store(cached, _source(seed))
    rule = f"// keep: -keepnames class random{seed}.Oops\n"  # Its name goes into the hash.
    return parse(f"random{seed}", {"Main.java": cached.read_text() + rule})[0]
