"""Debug builds show a debugger the same lines, locals and values as the class files do."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import art, cache, layouts, machine, reference
from .process import Failure, excerpt, run
from .programs import Program
from .session import Session


def _add_probes(files: Sequence[Path], packages: Sequence[str]) -> set[str]:
    libraries = map(machine.debian_jar, ("asm-all", "dexlib2", "guava"))
    listing = run(*cache.java_tool_command("Debugger", *libraries), *files).splitlines()
    return {row for row in listing if row.split()[1][1:].partition("/")[0] in packages}


def _check(
    session: Session, programs: Sequence[Program], api: int, exact: bool, folder: Path
) -> str:
    packages = [program.package for program in programs]
    reference.prepare(programs)
    classes = folder / "classes"
    for root in [*map(reference.classes, programs), *map(cache.java_tool, ("Launcher", "Probe"))]:
        shutil.copytree(root, classes, dirs_exist_ok=True)
    flags, library = ["--debug", "--min-api", str(api)], ["--lib", str(machine.jdk())]
    build = layouts.Build(
        session.compiler, None, layouts.class_files(classes), flags, library, folder
    )
    layouts.LAYOUTS["batch"](build)
    files = art.dex_files(build.output)

    in_classes = _add_probes(list(build.classes.values()), packages)
    in_dex = _add_probes(files, packages)
    # Added code, such as the locking of a synchronized method, may have a line of its own.
    wrong = [f"only in DEX: {row}" for row in sorted(in_dex - in_classes) if row.startswith("stop")]
    if exact:  # Random programs have code that a compiler may find dead.
        wrong += [f"missing from DEX: {row}" for row in sorted(in_classes - in_dex)]
    if wrong:
        raise Failure("the debug information differs\n" + excerpt("\n".join(wrong)))

    art.verify_strictly(files)
    java = [str(machine.jdk() / "bin" / "java"), *machine.QUICK_JVM]
    expected = reference.split_outputs(run(*java, "-cp", classes, reference.LAUNCHER, *packages))
    printed = session.execution.run(
        files, reference.LAUNCHER, *packages, cpu_seconds=60 + len(packages), packages=packages
    )
    actual = reference.split_outputs(printed)
    for package in packages:
        art.require_same(
            expected[package], actual.get(package, ""), (f"{package} on the JVM", "ART")
        )
    stops = sum(row.startswith("stop") for row in in_dex)
    return f"{stops} breakpoints, {printed.count(chr(10))} values"


def check(session: Session, written: Sequence[Program], random: Sequence[Program]) -> None:
    session.check("debugger on locals", partial(_check, session, written, 21, True))
    if random:
        session.check("debugger on random programs", partial(_check, session, random, 30, False))
