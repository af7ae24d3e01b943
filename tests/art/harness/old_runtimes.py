"""What older devices lack or get wrong. The ART at hand accepts it all, so read dexdump's text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .process import Failure

_ALWAYS = 1000


@dataclass(frozen=True)
class _Rule:
    below_api: int
    what: str
    instruction: str
    applies: Callable[[re.Match[str]], bool] = lambda _: True


def _half_overlaps(match: re.Match[str]) -> bool:
    result, *operands = map(int, match.groups())
    return any(abs(result - operand) == 1 for operand in operands)


_RULES = [
    _Rule(_ALWAYS, "invoke-custom", r"invoke-custom"),
    _Rule(23, "a two-address multiplication", r"mul-\w+/2addr"),
    _Rule(23, "long-to-int onto its source", r"long-to-int (v\d+), \1\n"),
    _Rule(
        24,
        "a long result that half overlaps an operand",
        r"(?:add|sub|and|or|xor)-long v(\d+), v(\d+), v(\d+)",
        _half_overlaps,
    ),
    _Rule(24, "filled-new-array of objects", r"filled-new-array.*}, \[(?!I |Ljava/lang/String; )"),
    _Rule(28, "aget-wide onto its array", r"aget-wide (v\d+), \1,"),
    _Rule(
        29,
        "instance-of after a move between the same registers",
        r"move-object\S* (v\d+), (v\d+)\n.*: instance-of \2, \1,",
    ),
    _Rule(
        29,
        "a covariant Buffer method",
        r"invoke-virtual.*(Ljava/nio/\w+Buffer;)\."
        r"(?:position|limit|mark|reset|clear|flip|rewind):\(I?\)\1",
    ),
    _Rule(
        34,
        "invoke-interface of a method of Object",
        r"invoke-interface.*\.(?:getClass:\(\)Ljava/lang/Class;|notify:\(\)V|notifyAll:\(\)V)",
    ),
]
_READS_FIRST_OPERAND = "if-|[ais]put|return|throw|monitor|check-cast|fill-|packed|sparse"
_METHOD = re.compile(
    r"access +: 0x(\w+) .*\n +code +-\n +registers +: (\d+)\n +ins +: (\d+)\n.*\n.*\n"
    r".*\] (.*)\n((?:\w{6}: .*\n)*)"
)
_ACC_STATIC = 8


def _method_at(dump: str, position: int) -> str:
    start = dump.rfind(" |[", 0, position)
    return dump[start : dump.find("\n", start)].partition("] ")[2]


def _forbidden_instructions(dump: str, api: int) -> Iterator[str]:
    for rule in _RULES:
        if api < rule.below_api:
            for match in re.finditer(": " + rule.instruction, dump):
                if rule.applies(match):
                    yield f"{rule.what} in {_method_at(dump, match.start())}"


def _interface_bodies(dump: str) -> Iterator[str]:
    for text in dump.split("\n  Class descriptor  : ")[1:]:
        if "INTERFACE" in text.split("\n", 2)[1]:
            for match in _METHOD.finditer(text):
                if ".<clinit>:" not in match[4]:
                    yield f"code in the interface method {match[4]}"


def _overwritten_receivers(dump: str) -> Iterator[str]:
    for access, registers, ins, name, code in _METHOD.findall(dump):
        if not int(access, 16) & _ACC_STATIC:
            receiver = int(registers) - int(ins)
            if re.search(rf": (?!{_READS_FIRST_OPERAND})[a-z]\S+ v{receiver}\b", code):
                yield f"a write to the receiver's register in {name}"


def _wrong_versions(dump: str, api: int) -> Iterator[str]:
    expected = "035" if api < 24 else "037" if api < 26 else "038" if api < 28 else "039"
    for version in re.findall(r"\nOpened '.*', DEX version '(\d+)'", dump):
        if version != expected:
            yield f"DEX version {version} instead of {expected}"


def check(dump: str, mode: str, api: int) -> None:
    problems = [*_wrong_versions(dump, api), *_forbidden_instructions(dump, api)]
    if api < 24:
        problems += _interface_bodies(dump)
    if api < (29 if mode == "debug" else 23):
        problems += _overwritten_receivers(dump)
    if problems:
        raise Failure(f"not safe on API {api}\n" + "\n".join(problems[:6]))
