"""Methods and classes that pass the limits of DEX's short encodings."""

from ..programs import Program, parse

_TYPES = ["int", "long", "float", "double", "Main"]


def _program(package: str, members: str, directive: str = "", others: str = "") -> list[Program]:
    source = f"""// release: 8
{directive}
package {package};

class Main {{
  int field;
  long wide;
  static long hash;

  static void mix(long value) {{ hash = hash * 1000003 + value; }}
  static void mix(double value) {{ mix(Double.doubleToLongBits(value)); }}
  static void mix(Object value) {{ mix(value instanceof Main ? ((Main) value).field : value.hashCode()); }}
  static int next() {{ mix(1); return (int) (hash >>> 50) + 1; }}
  static Main make() {{ Main made = new Main(); made.field = next(); return made; }}
{members}
}}
{others}"""
    return parse(package, {f"{package}.java": source})


def _fresh(index: int) -> str:
    return "make()" if _TYPES[index % 5] == "Main" else "next()"


def _pressure(count: int) -> str:
    """Every instruction format, on the first and the last of many live values."""
    declarations = "".join(f"    {_TYPES[n % 5]} v{n} = {_fresh(n)};\n" for n in range(count))
    uses = "".join(f"    mix(v{n});\n" for n in range(count))
    work = ""
    for base in (0, count - 5):
        i, j, f, d, o = (f"v{base + k}" for k in range(5))
        work += f"""
        {o}.field = {i} * 1000 + argument; {o}.wide += {j}; wide = -{j}; {j} = {j} << {i} ^ last;
        {f} = (float) {d} * {f}; {d} = {i} < field ? {f} : -{d}; {i} = (byte) {j} + new long[{i} & 3].length;
        array[{i} & 1] = array[0] + {j};
        mix(new int[] {{{i}, argument, {i}}}[2]); mix(((Object) {o}) instanceof Main ? 1 : 0);
        synchronized ({o}) {{ {o} = {o} == this ? this : (Main) (Object) make(); }}
        switch ({i} & 3) {{ case 0: {i}++; case 1: {j}--; break; case 2: {f} = -{f}; default: }}
        {j} = Math.max({j}, v1) / (round - 1);"""
    return f"""
  long pressure{count}(int argument, long[] array, long last) {{
{declarations}
    for (int round = 0; round < 3; round++) {{
      try {{{work}
      }} catch (ArithmeticException e) {{
        long swap = v1; v1 = v{count - 4}; v{count - 4} = swap; mix(e.getClass().getName());
      }}
    }}
{uses}    return hash + last + argument + array[1];
  }}
"""


def _many_registers() -> list[Program]:
    counts = (10, 15, 20, 175, 185, 400)
    calls = "".join(
        f"    System.out.println(make().pressure{n}(3, new long[2], 5));\n" for n in counts
    )
    main = f"  public static void main(String[] args) {{\n{calls}  }}"
    return _program("many_registers", "".join(map(_pressure, counts)) + main)


def _long_lives() -> list[Program]:
    """Hundreds of values that begin and end at different places, among hundreds of blocks."""
    count, span = 600, 150
    body = ""
    for n in range(count + span):
        if n < count:
            body += f"    {_TYPES[n % 5]} v{n} = {_fresh(n)};\n"
        live = range(max(0, n - span), min(n + 1, count))
        other = live[n * 37 % len(live)]
        change = f"v{other} = {_fresh(other)};"
        body += [
            f"    if (next() % 3 == 0) {change}\n",
            f"    try {{ mix(7 / (next() % 2)); {change} }} catch (ArithmeticException e) {{ mix(v{other}); }}\n",
            f"    while (next() % 4 == 0) {{ mix(v{other}); {change} }}\n",
        ][n % 3]
        if n >= span:
            body += f"    mix(v{n - span});\n"
    return _program(
        "long_lives",
        f"""
  static void run(long first, Main last) {{
    for (int round = 0; round < 2; round++) {{
{body}    first += hash;
    }}
    mix(first); mix(last);
  }}

  public static void main(String[] args) {{
    run(3, make());
    System.out.println(hash);
  }}""",
    )


def _many_arguments() -> list[Program]:
    count = 180  # with the receiver and the depth, 254 registers of at most 255
    parameters = ", ".join(f"{_TYPES[n % 5]} p{n}" for n in range(count))
    rotated = ", ".join(f"p{(n + 5) % count}" for n in range(count))
    return _program(
        "many_arguments",
        f"""
  void take(int depth, {parameters}) {{
    if (depth > 0) p4.take(depth - 1, {rotated});
    field += p0 + p175; wide = p176 - p1;
    {" ".join(f"mix(p{n});" for n in range(count))}
  }}

  public static void main(String[] args) {{
    make().take(3, {", ".join(map(_fresh, range(count)))});
    System.out.println(hash);
  }}""",
    )


def _large_tables() -> list[Program]:
    def switch(name: str, stride: int) -> str:
        cases = "".join(
            f"      case {(n - 700) * stride}: return {n * 7 % 1001};\n" for n in range(1500)
        )
        return f"  static int {name}(int key) {{\n    switch (key) {{\n{cases}    }}\n    return -1;\n  }}\n"

    def joining_switch(name: str) -> str:
        cases = "".join(f"      case {n}: {'ab'[n % 2]} = {n * 11 % 97} + key; break;\n" for n in range(300))
        return f"  static int {name}(int key, int a, int b) {{\n    switch (key) {{\n{cases}    }}\n    return a * 1000 + b;\n  }}\n"

    kinds = ["byte", "char", "short", "int", "long", "float", "double"]
    values = [n * n * 2654435761 % (1 << 31) for n in range(1001)]
    arrays = "".join(
        f"  static {k}[] {k}s() {{ return new {k}[] {{{', '.join(f'({k}) {v}' for v in values)}}}; }}\n"
        for k in kinds
    )
    strings = ", ".join(f'"s{n}"' for n in range(300))
    prints = "".join(f"    System.out.println(java.util.Arrays.hashCode({k}s()));\n" for k in kinds)
    return _program(
        "large_tables",
        f"""{switch("dense", 1)}{switch("sparse", 1009)}{joining_switch("joining")}{arrays}
  public static void main(String[] args) {{
    for (int key = -702; key < 802; key++) mix(dense(key) + sparse(key * 1009) * 3 + sparse(key));
    for (int key = -1; key <= 300; key++) mix(joining(key, 5, key));
    System.out.println(hash + " " + java.util.Arrays.hashCode(new String[] {{{strings}}}));
{prints}  }}""",
    )


def _jumbo_strings() -> list[Program]:
    """Constant fields fill the string pool, so that the code's strings lie past index 65,535."""
    fillers = "".join(
        f"class Filler{c} {{\n"
        + "".join(f'  static final String A{c}_{n} = "!{c}.{n}";\n' for n in range(11500))
        + "}\n"
        for c in range(3)
    )
    loads = "".join(f'mix("z{n}");' for n in range(3000))
    members = f"""
  public static void main(String[] args) {{
    for (int round = 0; round < 4; round++) {{
      try {{
        switch (round) {{
          case 0: mix("zero"); break;
          case 1: {loads}
          case 2: mix(new int[] {{1, 2, 3, 4, 5, 6, 7}}[9]);
          default: mix(Filler2.A2_7);
        }}
      }} catch (RuntimeException e) {{
        System.out.println("line " + e.getStackTrace()[0].getLineNumber());
      }}
    }}
    System.out.println(hash);
  }}"""
    # A variant is compiled apart, which keeps the other programs' string indices short.
    directives = "// variant: apart | |\n// dex: const-string/jumbo"
    directives += "\n// d8 fails: it takes minutes on the long try range in release builds."
    directives += "\n// keep: -dontshrink -dontobfuscate -dontoptimize -keepattributes LineNumberTable"
    return _program("jumbo_strings", members, directives, fillers)


def programs() -> list[Program]:
    return [*_many_registers(), *_long_lives(), *_many_arguments(), *_large_tables(), *_jumbo_strings()]
