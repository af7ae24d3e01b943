"""The JVM's side: each program's class files and the output that it must give.

Both are cached for each program. All that are missing are made by one run of each tool.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path

from . import cache, machine
from .process import Failure, excerpt, run
from .programs import Program

LAUNCHER = "dexlab.tools.Launcher"


def grouped(programs: Iterable[Program], key: Callable[[Program], Hashable]) -> list[list[Program]]:
    groups = defaultdict(list)
    for program in programs:
        groups[key(program)].append(program)
    return list(groups.values())


@functools.cache
def classes(program: Program) -> Path:
    tools = [program.jdk, *program.libraries]
    assembler = cache.tool_source("Assembler") if program.has(".j") else ""
    return cache.entry(program.sources, tools, assembler)


def _output_file(program: Program) -> Path:
    return cache.entry(classes(program).name, program.jvm_flags)


def output(program: Program) -> str:
    return _output_file(program).read_text()


def split_outputs(text: str) -> dict[str, str]:
    """What each program printed under the launcher."""
    parts = re.split(r"^=== (\w+)\n", text, flags=re.M)
    return dict(zip(parts[1::2], parts[2::2]))


def prepare(programs: Sequence[Program]) -> None:
    """Makes classes() and output() available."""
    unbuilt = {p.package: p for p in programs if not classes(p).exists()}
    for group in grouped(unbuilt.values(), lambda p: (p.libraries, p.release, p.javac_flags)):
        _build(group)
    unrun = [p for p in programs if not _output_file(p).exists()]
    for group in grouped(unrun, lambda p: (p.jdk, p.jvm_flags, p.variant)):
        _run(group)


def _build(group: Sequence[Program]) -> None:
    with cache.staging() as folder:
        out = folder / "classes"
        files = defaultdict(list)
        for program in group:
            for name, text in program.sources:
                file = folder / program.package / name
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text)
                files[file.suffix].append(file)
        if files[".j"]:
            asm = machine.debian_jar("asm-all")
            run(*cache.java_tool_command("Assembler", asm), out, *files[".j"])
        quick = [f"-J{flag}" for flag in machine.QUICK_JVM]
        if files[".kt"]:
            kotlinc = machine.kotlin() / "bin" / "kotlinc"
            run(kotlinc, *quick, "-jvm-target", "17", "-nowarn", "-d", out, *files[".kt"])
        if files[".java"]:
            first = group[0]
            flags = ["--release", str(first.release), "-g", "-nowarn", "-encoding", "UTF-8"]
            javac = first.jdk / "bin" / "javac"
            flags += [*first.javac_flags, "-cp", ":".join(map(str, [out, *first.libraries]))]
            run(javac, *quick, *flags, "-d", out, *files[".java"])
        for program in group:
            root = folder / f"{program.package}.classes"
            root.mkdir()
            if not (out / program.package).is_dir():
                raise Failure(f"the program must be in the package {program.package}, with a class Main")
            (out / program.package).rename(root / program.package)
            cache.publish(root, classes(program))


def _run(group: Sequence[Program]) -> None:
    first = group[0]
    libraries = {library for program in group for library in program.libraries}
    class_path = [cache.java_tool("Launcher"), *libraries, *map(classes, group)]
    java = [str(first.jdk / "bin" / "java"), *machine.QUICK_JVM, *first.jvm_flags]
    packages = [program.package for program in group]
    outputs = split_outputs(run(*java, "-cp", ":".join(map(str, class_path)), LAUNCHER, *packages))
    broken = []
    for program in group:
        text = outputs[program.package]
        if not text or "uncaught: " in text:
            reason = excerpt(text.partition("uncaught: ")[2] or "it prints nothing", 3)
            broken.append(f"{program.name} fails on the JVM itself: {reason}")
        else:
            cache.store(_output_file(program), text)
    if broken:
        raise Failure("\n".join(broken))
