"""Runs a program on ART: in the interpreter, compiled ahead of time, or under the JIT."""

import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from . import art, dex2oat, machine
from .process import Argument, Failure, excerpt

KINDS = ["interpreter", "aot", "jit"]


class Execution:
    def __init__(self, kind: str = "interpreter") -> None:
        self.kind = kind
        self._compiled = 0
        self._interpreted = 0
        self._lock = threading.Lock()
        if self.is_compiled:
            machine.compiling_art("dex2oat")  # A run without it is skipped before it does any work.

    @property
    def is_compiled(self) -> bool:
        return self.kind != "interpreter"

    @property
    def flag(self) -> str:
        return f" --execution {self.kind}" if self.is_compiled else ""

    def run(
        self,
        class_path: Sequence[Path],
        *main_and_arguments: Argument,
        cpu_seconds: int,
        packages: Sequence[str],
    ) -> str:
        """As art.execute. Each of the packages must have run machine code, if that is asked for."""
        if not self.is_compiled:
            return art.execute(class_path, *main_and_arguments, cpu_seconds=cpu_seconds)
        folder = Path(tempfile.mkdtemp(dir=class_path[0].parent, prefix=f"{self.kind}-"))
        app = dex2oat.pack([f for f in class_path if f.suffix == ".dex"], folder / "app.jar")
        if self.kind == "aot":
            dex2oat.compile_archive(app, mended=True)
        report = folder / "methods.txt"
        artrun = machine.compiling_art("artrun")
        printed = art.execute(
            [app, *(file for file in class_path if file.suffix != ".dex")],
            *main_and_arguments,
            cpu_seconds=cpu_seconds * (5 if self.kind == "jit" else 1),
            artrun=[*dex2oat.MENDED, artrun, f"--{self.kind}", "--methods", report],
        )
        if not report.exists():
            raise Failure("ART ended early\n" + excerpt("\n".join(printed.splitlines()[-400:]), 30))
        self._count(report.read_text(errors="replace"), packages)
        return printed

    def _count(self, report: str, packages: Sequence[str]) -> None:
        compiled, interpreted = count_methods(report, packages)
        with self._lock:
            self._compiled += compiled
            self._interpreted += interpreted

    def summary(self) -> str:
        rest = "declined by dex2oat" if self.kind == "aot" else "not called, inlined or declined"
        return f"{self._compiled:,} methods were machine code; {self._interpreted:,} were {rest}"


def count_methods(report: str, packages: Sequence[str]) -> tuple[int, int]:
    """How many of the packages' methods are compiled and interpreted in a report of artrun's.

    Class initialisers, which ART does not compile, are left out.
    """
    states: dict[str, list[str]] = {package: [] for package in packages}
    (_, deoptimisations), *rows = (line.split("\t", 1) for line in report.split("\n")[:-1])
    # Machine code gives up if a guess fails, such as that a loop stays inside an array. ART then
    # interprets that one method from there on.
    ignored = [method for state, method in rows if state == "ignored"]
    if len(ignored) > int(deoptimisations):
        raise Failure(f"ART did not use the machine code of {ignored[0]}")
    for state, method in rows:
        package = method.partition(" ")[2].partition(".")[0]
        if package in states and not method.endswith(".<clinit>()"):
            states[package].append(state)
    if idle := [package for package in packages if "compiled" not in states[package]]:
        raise Failure(f"no method of {idle[0]} became machine code")
    every = [state for package in packages for state in states[package]]
    return len(every) - every.count("interpreted"), every.count("interpreted")
