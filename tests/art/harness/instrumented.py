"""Kotlin programs and their library, with JaCoCo's probes, print and cover the same on ART."""

import argparse
from functools import partial
from pathlib import Path

from . import art, cache, layouts, machine, programs, reference
from .process import Failure, run
from .programs import Program
from .session import Session

_CONFIGURATIONS = [("debug", 21), ("release", 21), ("release", 28)]


def _instrument(jar: Path, out: Path) -> Path:
    libraries = map(machine.debian_jar, ["org.jacoco.core", "asm-all"])
    run(*cache.java_tool_command("Instrumenter", *libraries), jar, out)
    return out


def _check(session: Session, program: Program, folder: Path) -> str:
    reference.prepare([program])
    plain = layouts.write_jar(folder / "plain.jar", layouts.class_files(reference.classes(program)))
    own = _instrument(plain, folder / "own.jar")
    library = _instrument(machine.kotlin_jar("kotlin-stdlib"), folder / "library.jar")
    tool = layouts.write_jar(folder / "tool.jar", layouts.class_files(cache.java_tool("Coverage")))

    main = ["dexlab.tools.Coverage", program.package]
    java = machine.jdk() / "bin" / "java"
    expected = run(java, *machine.QUICK_JVM, "-cp", f"{own}:{library}:{tool}", *main)
    covered = expected.count("\nprobes ")
    if not covered:
        raise Failure("no probe was passed on the JVM")
    for mode, api in _CONFIGURATIONS:
        out = folder / f"{mode}-{api}"
        out.mkdir()
        flags = [f"--{mode}", "--min-api", api, "--lib", machine.jdk(), "--output", out]
        session.compiler.compile([*flags, own, library, tool], folder / "commands.sh")
        files = art.dex_files(out)
        if rejected := [line for line in art.findings(files) if line.startswith("REJECT")]:
            raise Failure(f"{len(rejected)} classes are rejected in {out.name}: {rejected[0]}")
        actual = session.execution.run(files, *main, cpu_seconds=60, packages=[program.package])
        art.require_same(expected, actual, ("JVM", f"ART, {out.name}"))
    return f"the same output, and the same probes in {covered} classes"


def command(session: Session, _: argparse.Namespace) -> None:
    def check(program: Program) -> None:
        session.check(program.name, partial(_check, session, program))

    session.each(check, [program for program in programs.written() if program.has(".kt")])
