"""Test programs, and the directives in their comments (see docs/testing.md)."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from . import machine

_DIRECTIVE = re.compile(
    r"^// (release|javac|library|min-api|variant|layout|keep|traces|d8 fails|dex|no dex)"
    r"(?: if (.+?))?: (.*)$",
    re.M,
)


@dataclass(frozen=True)
class DumpCheck:
    """A pattern that dexdump's text must hold, or must not, when every condition is met."""

    pattern: str
    present: bool
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class Program:
    """Lives in the Java package of its name, below it if need be, and starts at PACKAGE.Main."""

    package: str
    sources: tuple[tuple[str, str], ...]  # file name and text
    release: int = machine.DEFAULT_RELEASE
    javac_flags: tuple[str, ...] = ()
    debian_jars: tuple[str, ...] = ()
    min_api: int = 1
    max_api: int = 1000
    dump_checks: tuple[DumpCheck, ...] = ()
    d8_fails: bool = False
    variant: str = ""
    compiler_flags: tuple[str, ...] = ()
    jvm_flags: tuple[str, ...] = ()
    layout: str = ""  # the only one that it runs in, if any
    rules: tuple[str, ...] = ()  # what the shrinker must be told, besides to keep main
    prints_traces: bool = False


    @property
    def name(self) -> str:
        return f"{self.package}.{self.variant}" if self.variant else self.package

    def has(self, suffix: str) -> bool:
        return any(name.endswith(suffix) for name, _ in self.sources)

    @property
    def jdk(self) -> Path:
        return machine.jdk(self.release)

    @property
    def libraries(self) -> tuple[Path, ...]:
        if self.has(".kt"):
            return (machine.kotlin_jar("kotlin-stdlib"),)
        return tuple(map(machine.debian_jar, self.debian_jars))


def parse(package: str, sources: dict[str, str]) -> list[Program]:
    """One program for each variant of the sources."""
    program = Program(package, tuple(sorted(sources.items())))
    variants = []
    for key, conditions, value in _DIRECTIVE.findall("\n".join(sources.values())):
        if key == "release":
            program = replace(program, release=int(value))
        elif key == "javac":
            program = replace(program, javac_flags=tuple(value.split()))
        elif key == "library":
            program = replace(program, debian_jars=tuple(value.split()))
        elif key == "min-api":
            program = replace(program, min_api=int(value))
        elif key == "layout":
            program = replace(program, layout=value)
        elif key == "keep":
            program = replace(program, rules=(*program.rules, value))
        elif key == "traces":
            program = replace(program, prints_traces=True)
        elif key == "d8 fails":
            program = replace(program, d8_fails=True)
        elif key == "variant":
            variants.append([tuple(part.split()) for part in value.split("|")])
        else:
            check = DumpCheck(value, key == "dex", tuple(conditions.split()))
            program = replace(program, dump_checks=(*program.dump_checks, check))
    return [
        replace(program, variant=name, compiler_flags=compiler_flags, jvm_flags=jvm_flags)
        for (name,), compiler_flags, jvm_flags in variants
    ] or [program]


def load(path: Path) -> list[Program]:
    """A program is one file, or a folder of them."""
    if path.is_file():
        return parse(path.stem, {path.name: path.read_text()})
    files = (file for file in path.rglob("*") if file.is_file())
    return parse(path.name, {str(file.relative_to(path)): file.read_text() for file in files})


def written() -> list[Program]:
    paths = sorted((machine.TESTS / "programs").glob("*/*"))
    return [program for path in paths for program in load(path)]
