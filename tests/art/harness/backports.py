"""The backported methods, as declared in src/compiler/desugar/java/backports."""

import functools
import re
from dataclasses import dataclass

from . import machine

FOLDER = machine.ROOT / "src" / "compiler" / "desugar" / "java" / "backports"
_DECLARATION = re.compile(
    r"@Backport\(owner = (\w+)\.class, api = (\d+)(, instance = true)?\)\s+"
    r"public static (?:<[\w, ]+> )?(.+?) (\w+)\(([^)]*)\)"
)
# These mend a method that devices do have, and still call it.
_WRAPPERS = ("compareAndSet", "stripTrailingZeros")


@dataclass(frozen=True)
class Backport:
    owner: str  # qualified
    api: int
    instance: bool
    result: str
    name: str
    parameters: tuple[tuple[str, str], ...]  # erased type and name; a receiver comes first

    @property
    def holder(self) -> str:
        return self.owner.rpartition(".")[2] + "Backports"

    @property
    def replaces_every_call(self) -> bool:
        return self.name not in _WRAPPERS

    @property
    def call_pattern(self) -> str:
        """Matches a call of the library method in dexdump's text."""
        types = [kind for kind, _ in self.parameters[self.instance :]]
        arguments = "".join(map(_descriptor_pattern, types))
        return rf"L{self.owner.replace('.', '/')};\.{self.name}:\({arguments}\)"


def _descriptor_pattern(kind: str) -> str:
    if kind.endswith("[]"):
        return r"\[" + _descriptor_pattern(kind[:-2])
    if kind[0].islower():
        return {"long": "J", "boolean": "Z"}.get(kind, kind[0].upper())
    return r"L[\w/]+/" + kind.replace(".", r"\$") + ";"


def _parameters(text: str) -> tuple[tuple[str, str], ...]:
    while "<" in text:
        text = re.sub(r"<[^<>]*>", "", text)
    erased = re.sub(r"\b[A-Z]\b", "Object", text).replace("...", "[]")
    return tuple(re.findall(r"([\w.\[\]]+) (\w+)", erased))


@functools.cache
def declared() -> list[Backport]:
    backports = []
    for file in sorted(FOLDER.glob("*Backports.java")):
        text = file.read_text()
        declarations = _DECLARATION.findall(text)
        assert len(declarations) == text.count("@Backport("), file
        for owner, api, instance, result, name, parameters in declarations:
            imported = re.search(rf"import ([\w.]+\.{owner});", text)
            qualified = imported[1] if imported else f"java.lang.{owner}"
            erased = _parameters(parameters)
            backports.append(Backport(qualified, int(api), bool(instance), result, name, erased))
    assert backports, f"no backports in {FOLDER}"
    return backports
