"""Programs that call each backported method on edge values, and print a digest for each."""

from dataclasses import replace

from .. import backports, machine
from ..backports import Backport
from ..programs import Program, parse

# Their arguments or results have an identity; programs/desugar/backported_objects.java and
# programs/newer/java25.java call them.
_CALLED_ELSEWHERE = ("compareAndSet", "getParameterCount", "toIdentityString")
# Edge.java has a method of values for each of these parameter names, and else for each type.
_OWN_VALUES = ("radix", "count", "begin", "end", "codePoint", "exponent", "half")
_FIRST_API_OF_TYPE = {
    "Optional": 24,
    "Stream": 24,
    "Supplier": 24,
    "Predicate": 24,
    "java.time": 26,
}
_FIRST_API_AFTER_JAVA_17 = 35
_MOST_LOOPS = 4


def _values(kind: str, name: str) -> str:
    if name.endswith(("From", "To")):
        return "Edge.boundValues()"
    own = name in _OWN_VALUES and kind in ("int", "short")
    word = name if own else kind.replace("[]", "Array").replace(".", "")
    return f"Edge.{word[0].lower()}{word[1:]}Values()"


def _method(index: int, backport: Backport, direct: bool) -> str:
    parameters = backport.parameters
    has_texts_first = len(parameters) > _MOST_LOOPS and parameters[0][0] == "Object"
    looped = parameters[-2:] if has_texts_first else parameters
    loops = "".join(f"    for ({kind} {name} : {_values(kind, name)})\n" for kind, name in looped)
    arguments = [name if (kind, name) in looped else f'"{name}"' for kind, name in parameters]
    if direct:
        target = backport.holder
    else:
        target = arguments.pop(0) if backport.instance else backport.owner
    call = f"{target}.{backport.name}({', '.join(arguments)})"
    statement = call if backport.result == "void" else f"Edge.result({call})"
    title = f"{backport.owner}.{backport.name}({', '.join(kind for kind, _ in parameters)})"
    return f"""  static void call{index}() {{
{loops}      try {{ {statement}; }} catch (RuntimeException e) {{ Edge.thrown(e); }}
    Edge.report("{title}");
  }}
"""


def _first_api(backport: Backport) -> int:
    """The first level that has the types in its signature, if it needs the backport at all."""
    text = f"{backport.owner} {backport.parameters}"
    levels = [
        api for word, api in _FIRST_API_OF_TYPE.items() if word in text and api < backport.api
    ]
    return max([21, *levels])


def _release(backport: Backport) -> int:
    return 25 if backport.api >= _FIRST_API_AFTER_JAVA_17 else 17


def _program(package: str, methods: list[Backport], direct: bool) -> Program:
    edge = (machine.TESTS / "tools" / "Edge.java").read_text()
    imports = "".join(line + "\n" for line in edge.splitlines() if line.startswith("import "))
    gone = "".join(
        f"// no dex if api<{method.api}: {method.call_pattern}\n"
        for method in methods
        if method.replaces_every_call
    )
    sources = {
        "Edge.java": edge.replace("package dexlab.tools;", f"package {package};"),
        "Main.java": f"""// release: {_release(methods[0])}
{gone}package {package};

{imports}
class Main {{
{"".join(_method(index, method, direct) for index, method in enumerate(methods))}
  public static void main(String[] args) {{
    {" ".join(f"call{index}();" for index in range(len(methods)))}
  }}
}}
""",
    }
    if direct:
        for file in backports.FOLDER.glob("*.java"):
            sources[file.name] = file.read_text().replace("dexlab.backports;", f"{package};")
    # Above max_api, the calls would test ART's library. D8's backports miss some edge cases.
    first, last = _first_api(methods[0]), max(method.api for method in methods) - 1
    return replace(parse(package, sources)[0], min_api=first, max_api=last, d8_fails=True)


def programs(direct: bool = False) -> list[Program]:
    """With direct, they call the backports' own classes in place of the library's."""
    groups: dict[str, list[Backport]] = {}
    for backport in backports.declared():
        if backport.name not in _CALLED_ELSEWHERE:
            java = 8 if backport.api <= 26 else _release(backport)
            package = f"{'direct' if direct else 'backports'}_java{java}_api{_first_api(backport)}"
            groups.setdefault(package, []).append(backport)
    return [_program(package, methods, direct) for package, methods in groups.items()]
