"""Runs programs in every chosen configuration and compares ART's output with the JVM's.

Programs are compiled, verified and run many at a time. A group that fails is halved until the
culprits are found.
"""

import hashlib
import operator
import re
import threading
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import art, cache, final_code, layouts, machine, reference, traces

from .compilers import Compiler, WarmD8
from .process import Argument, Failure, Unavailable
from .programs import DumpCheck, Program
from .session import Session

_GROUP_SIZE = 250
_MOST_FAILURES = 40


@dataclass(frozen=True)
class Configuration:
    mode: str
    api: int
    layout: str

    @property
    def flags(self) -> list[Argument]:
        return [f"--{self.mode}", "--min-api", self.api]

    def dump_checks(self, group: Sequence[Program]) -> tuple[DumpCheck, ...]:
        return tuple(
            check
            for program in group
            for check in program.dump_checks
            if all(self._meets(condition, program) for condition in check.conditions)
            and (self.layout != "shrunk" or "shrunk" in check.conditions)
        )

    def _meets(self, condition: str, program: Program) -> bool:
        if match := re.fullmatch(r"api(<|>=)(\d+)", condition):
            compare = operator.lt if match[1] == "<" else operator.ge
            return bool(compare(self.api, int(match[2])))
        return condition in (self.mode, self.layout, program.variant)


def _group_key(configuration: Configuration, program: Program) -> Hashable:
    """A rule that does not name its program would apply to the whole group."""
    general = tuple(rule for rule in program.rules if program.package not in rule)
    rules = general if configuration.layout == "shrunk" else ()
    return program.jdk, program.libraries, program.compiler_flags, program.variant, rules


class Matrix:
    def __init__(self, session: Session, configurations: Sequence[Configuration]) -> None:
        self._session = session
        self._configurations = configurations
        self._d8: Compiler | None = None
        self._libraries: dict[tuple[Path, str, int], list[Path]] = {}
        self._passed: set[Hashable] = set()
        self._libraries_lock = threading.Lock()
        if any(layouts.needs_d8(configuration.layout) for configuration in configurations):
            self._d8 = WarmD8(machine.r8_jar())

    def run(self, programs: Sequence[Program]) -> None:
        programs = [program for program in programs if self._has_tools(program)]
        for start in range(0, len(programs), _GROUP_SIZE):
            reference.prepare(programs[start : start + _GROUP_SIZE])
        jobs = [
            (group[start : start + _GROUP_SIZE], configuration)
            for configuration in self._configurations
            for group in reference.grouped(
                (program for program in programs if self._applies(program, configuration)),
                partial(_group_key, configuration),
            )
            for start in range(0, len(group), _GROUP_SIZE)
        ]
        with self._session.folder("libraries") as self._library_folder:
            self._session.each(lambda job: self._judge(*job), jobs)

    def _applies(self, program: Program, configuration: Configuration) -> bool:
        uses_d8 = isinstance(self._session.compiler, WarmD8) or layouts.needs_d8(
            configuration.layout
        )
        if configuration.layout == "shrunk" and "--checksums" in program.compiler_flags:
            return False  # The flag is the dexer's alone.
        if program.layout not in ("", configuration.layout):
            return False
        in_range = program.min_api <= configuration.api <= program.max_api
        return in_range and not (uses_d8 and program.d8_fails)

    def _has_tools(self, program: Program) -> bool:
        try:
            reference.classes(program)
        except Unavailable as reason:
            self._session.skip(program.name, reason)
            return False
        return True

    def _judge(self, group: Sequence[Program], configuration: Configuration) -> None:
        if self._session.failed >= _MOST_FAILURES:
            return
        name = group[0].name + (f"..{group[-1].name}" if len(group) > 1 else "")
        mode, api, layout = configuration.mode, configuration.api, configuration.layout
        title = f"{name} --mode {mode} --api {api} --layout {layout}{self._session.execution.flag}"
        try:
            with self._session.folder(f"{name}-{mode}-{api}-{layout}") as folder:
                self._check(group, configuration, folder)
        except Failure as failure:
            before = self._session.failed
            if len(group) > 1:
                self._judge(group[: len(group) // 2], configuration)
                self._judge(group[len(group) // 2 :], configuration)
            if len(group) == 1 or self._session.failed == before:
                self._session.fail(title, failure)
        else:
            self._session.succeed(title, len(group))

    def _check(self, group: Sequence[Program], configuration: Configuration, folder: Path) -> None:
        first = group[0]
        alone = len(group) == 1
        roots = [*map(reference.classes, group), *([] if alone else [cache.java_tool("Launcher")])]
        flags: list[Argument] = ["--lib", first.jdk, *first.compiler_flags]
        for library in first.libraries:
            flags += ["--classpath", library]
        for name, text in first.sources if alone else ():
            (folder / Path(name).name).write_text(text)
        classes = layouts.class_files(*roots)
        if absent := {name: classes.pop(name) for name in list(classes) if "/absent/" in name}:
            flags += ["--lib", layouts.write_jar(folder / "absent.jar", absent)]
        rules = [rule for program in group for rule in program.rules]
        build = layouts.Build(
            self._session.compiler, self._d8, classes, configuration.flags, flags, folder, rules
        )
        layouts.LAYOUTS[configuration.layout](build)

        files = art.dex_files(build.output)
        # Layouts often end in the same bytes, which ART need not judge again.
        digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()
        trial = (digest, first.name, *configuration.flags, configuration.dump_checks(group))
        if trial not in self._passed:
            self._run_on_art(group, configuration, files, folder)
            self._passed.add(trial)

    def _run_on_art(
        self, group: Sequence[Program], configuration: Configuration, files: list[Path], folder: Path
    ) -> None:
        first = group[0]
        alone = len(group) == 1
        libraries = [f for jar in first.libraries for f in self._library(jar, configuration)]
        art.verify_strictly(files, libraries)
        main = [f"{first.package}.Main"] if alone else [reference.LAUNCHER]
        packages = [] if alone else [program.package for program in group]
        class_path = [*files, *libraries, *first.libraries]  # the jars, for their resources
        actual = self._session.execution.run(
            class_path,
            *main,
            *packages,
            cpu_seconds=20 + len(group),
            packages=[program.package for program in group],
        )
        expected = "".join(
            ("" if alone else f"=== {program.package}\n") + reference.output(program)
            for program in group
        )
        if any(program.prints_traces for program in group):
            if configuration.layout == "shrunk":
                actual = traces.retraced(actual, self._session.compiler, folder)
            expected, actual = (traces.without_library_frames(text) for text in (expected, actual))
        (folder / "expected.txt").write_text(expected)
        (folder / "actual.txt").write_text(actual)
        art.require_same(expected, actual)

        if layouts.needs_d8(configuration.layout):
            return  # The shape of D8's half is not ours to judge.
        final_code.check(files, configuration.mode, configuration.api)
        checks = configuration.dump_checks(group)
        dump = art.dump(files) if checks else ""
        for check in checks:
            _check_dump(check, dump)

    def _library(self, jar: Path, configuration: Configuration) -> list[Path]:
        key = (jar, configuration.mode, configuration.api)
        with self._libraries_lock:
            if key not in self._libraries:
                out = self._library_folder / f"{jar.stem}-{configuration.mode}-{configuration.api}"
                out.mkdir(exist_ok=True)
                arguments = [*configuration.flags, "--lib", machine.jdk(), "--output", out, jar]
                self._session.compiler.compile(arguments, out / "commands.sh")
                self._libraries[key] = art.dex_files(out)
            return self._libraries[key]


def _check_dump(check: DumpCheck, dump: str) -> None:
    match = re.search(check.pattern, dump)
    if match and not check.present:
        raise Failure(f"dexdump -d -a shows what must be gone: {match[0][:200]}")
    if check.present and not match:
        raise Failure(f"dexdump -d -a shows nothing like: {check.pattern}")
