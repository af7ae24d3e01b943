"""Seeded random hierarchies, whose methods print how they were selected.

They mix default, static and private interface methods, covariant overrides, super calls, lambdas
and access between nest mates: all that desugaring does across classes.
"""

import random
from dataclasses import dataclass, field

from ..programs import Program, parse

_NAMES = ["a", "b", "c"]
_RESULTS = ["Object", "CharSequence", "String"]  # each a subtype of those before it
_HOSTS = ["Left", "Right"]


@dataclass(frozen=True)
class _Method:
    owner: "_Type"
    result: int
    has_code: bool


@dataclass(eq=False)
class _Type:
    host: str
    simple_name: str
    is_interface: bool
    is_abstract: bool
    parents: list["_Type"]  # a superclass comes first
    methods: dict[str, _Method] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.host}.{self.simple_name}"

    def supertypes(self) -> list["_Type"]:
        """Itself included."""
        return list(dict.fromkeys([self, *(t for p in self.parents for t in p.supertypes())]))

    def declarations(self, name: str) -> list[_Method]:
        return [t.methods[name] for t in self.supertypes() if name in t.methods]

    def members(self, name: str) -> list[_Method]:
        """The declarations that no other one overrides."""
        found = self.declarations(name)
        if in_classes := [method for method in found if not method.owner.is_interface]:
            return in_classes[:1]
        hidden = {t for method in found for t in method.owner.supertypes()[1:]}
        return [method for method in found if method.owner not in hidden]

    def super_calls(self, name: str) -> list[str]:
        """The qualifiers with which javac allows a super call."""
        calls = []
        for parent in self.parents:
            members = parent.members(name)
            if len(members) != 1 or not members[0].has_code:
                continue
            others = [t for p in self.parents if p is not parent for t in p.supertypes()]
            owner = members[0].owner
            if not parent.is_interface:
                calls.append("super")
            elif parent not in others and not any(
                owner in t.supertypes() and t.members(name) != members for t in others
            ):
                calls.append(f"{parent.name}.super")
        return calls


def _new_type(rng: random.Random, earlier: list[_Type], is_interface: bool) -> _Type:
    classes = [t for t in earlier if not t.is_interface]
    interfaces = [t for t in earlier if t.is_interface]
    parents = rng.sample(interfaces, min(len(interfaces), rng.choice([0, 1, 1, 2, 2, 3])))
    if classes and not is_interface and rng.random() < 0.7:
        parents.insert(0, rng.choice(classes))
    is_abstract = is_interface or rng.random() < 0.3
    made = _Type(rng.choice(_HOSTS), f"T{len(earlier)}", is_interface, is_abstract, parents)
    for name in _NAMES:
        members = made.members(name)
        least = max((method.result for method in made.declarations(name)), default=0)
        is_unclear = len(members) > 1 or any(
            method.result < least or not (method.has_code or is_abstract) for method in members
        )
        if is_unclear or rng.random() < (0.35 if is_interface else 0.1):
            result = min(least + (rng.random() < 0.25), len(_RESULTS) - 1)
            made.methods[name] = _Method(made, result, not is_abstract or rng.random() < 0.7)
    return made


def _body(rng: random.Random, owner: _Type, name: str, types: list[_Type]) -> str:
    mate = rng.choice([t for t in types if t.host == owner.host])
    parts = ["own()", "Main.call(this::own)", "Main.call(() -> own() + n)"]
    parts += [f"{rng.choice(types).name}.shared()", f"Main.call({mate.name}::hidden)"]
    parts += [f"{mate.name}.hidden()"]
    if not mate.is_interface:
        parts.append(f"{mate.name}.count++")
    if not mate.is_abstract:
        parts += [f"new {mate.name}(n).own()", f"Main.apply({mate.name}::new, n).state--"]
    chosen = rng.sample(parts, rng.randint(0, 2))
    if qualifiers := owner.super_calls(name):
        forms = ["{}.{}(n + 1)", "Main.apply({}::{}, n)", "Main.call(() -> {}.{}(n))"]
        chosen.append(rng.choice(forms).format(rng.choice(qualifiers), name))
    return " + ".join([f'"{owner.simple_name}.{name}("', "n", *chosen, '")"'])


def _declaration(rng: random.Random, made: _Type, types: list[_Type]) -> str:
    name = made.simple_name
    superclass = "".join(f" extends {p.name}" for p in made.parents if not p.is_interface)
    interfaces = ", ".join(p.name for p in made.parents if p.is_interface)
    lines = [
        f'private String own() {{ return " own{name}"; }}',
        f'private static String hidden() {{ return " hidden{name}"; }}',
        "static String shared() { return hidden(); }",
    ]
    if made.is_interface:
        head = f"interface {name}" + (interfaces and f" extends {interfaces}")
    else:
        head = "abstract " * made.is_abstract + f"static class {name}{superclass}"
        head += interfaces and f" implements {interfaces}"
        lines.append("private static int count; private long state;")
        lines.append(f"{name}() {{}} private {name}(long n) {{ state = n; }}")
    for key, method in made.methods.items():
        signature = f"{_RESULTS[method.result]} {key}(long n)"
        if method.has_code:
            modifier = "default" if made.is_interface else "public"
            lines.append(f"{modifier} {signature} {{ return {_body(rng, made, key, types)}; }}")
        else:
            lines.append(f"public abstract {signature};")
    return f"  {head} {{\n" + "".join(f"    {line}\n" for line in lines) + "  }\n"


def _trial(made: _Type) -> str:
    """Calls every method through every supertype, if the type can have an object."""
    lacking = [m for name in _NAMES for m in made.members(name) if not m.has_code]
    if not made.is_abstract:
        value = f"new {made.name}()"
    elif made.is_interface and len(lacking) == 1:
        value = 'n -> "lambda" + n'
    else:
        return ""
    calls = "".join(
        f"      System.out.println((({view.name}) it).{name}(1));\n"
        for view in made.supertypes()
        for name in _NAMES
        if view.members(name)
    )
    return f"    {{\n      {made.name} it = {value};\n{calls}    }}\n"


def program(seed: int) -> Program:
    rng = random.Random(seed)
    types: list[_Type] = []
    for position in range(12):
        types.append(_new_type(rng, types, rng.random() < (0.85 if position < 6 else 0.25)))
    hosts = "".join(
        f"class {host} {{\n"
        + "".join(_declaration(rng, made, types) for made in types if made.host == host)
        + "}\n"
        for host in _HOSTS
    )
    source = f"""package hierarchies{seed};

{hosts}
class Main {{
  interface Call {{ Object call(); }}
  interface Apply<T> {{ T apply(long n); }}
  static Object call(Call call) {{ return call.call(); }}
  static <T> T apply(Apply<T> function, long n) {{ return function.apply(n); }}

  public static void main(String[] args) {{
    System.out.println({seed});
{"".join(map(_trial, types))}  }}
}}
"""
    return parse(f"hierarchies{seed}", {"Main.java": source})[0]
