"""The command line of tests/art/run."""

import argparse
import fnmatch
import itertools
import os
import shlex
from functools import partial
from pathlib import Path

from . import art, debugger, instrumented, jars, layouts, machine, merging, programs, reference
from . import execution, machine_code, shrunk_jobs
from .compilers import Compiler, WarmD8
from .generated import backport_calls, hierarchies, large, random_programs, whole_programs
from .matrix import Configuration, Matrix
from .process import Failure, Unavailable
from .programs import Program
from .session import Session

_SKIPPED = 77  # the SKIP_RETURN_CODE of CMakeLists.txt


def _configurations(options: argparse.Namespace) -> list[Configuration]:
    return [Configuration(*c) for c in itertools.product(options.mode, options.api, options.layout)]


def _matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatch.fnmatch(name, p) or name.startswith(p + ".") for p in patterns)


def _programs(session: Session, options: argparse.Namespace) -> None:
    known = [*programs.written(), *large.programs(), *backport_calls.programs()]
    paths = [Path(name) for name in options.names if "/" in name]
    chosen = [program for path in paths for program in programs.load(path)]
    chosen += [p for p in known if _matches(p.name, options.names or ["*"])]
    if not chosen:
        raise Failure("no such program; there are: " + " ".join(p.name for p in known))
    Matrix(session, _configurations(options)).run(chosen)


def _random_programs(options: argparse.Namespace) -> list[Program]:
    return [random_programs.program(options.seed + n) for n in range(options.count)]


def _random(session: Session, options: argparse.Namespace) -> None:
    Matrix(session, _configurations(options)).run(_random_programs(options))


def _hierarchies(session: Session, options: argparse.Namespace) -> None:
    chosen = [hierarchies.program(options.seed + n) for n in range(options.count)]
    Matrix(session, _configurations(options)).run(chosen)


def _whole(session: Session, options: argparse.Namespace) -> None:
    chosen = [whole_programs.program(options.seed + n) for n in range(options.count)]
    Matrix(session, _configurations(options)).run(chosen)


def _debugger(session: Session, options: argparse.Namespace) -> None:
    written = programs.load(machine.TESTS / "programs" / "debug" / "locals.java")
    debugger.check(session, written, _random_programs(options))


def _backports(session: Session, _: argparse.Namespace) -> None:
    def compare(library: Program, direct: Program, _folder: Path) -> str:
        reference.prepare([library, direct])
        expected = reference.output(library)
        art.require_same(expected, reference.output(direct), ("library", "backport"))
        return f"{len(expected.splitlines())} methods"

    for pair in zip(backport_calls.programs(), backport_calls.programs(direct=True)):
        session.check(pair[0].name, partial(compare, *pair))


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--compiler",
        default=shlex.quote(str(machine.ROOT / "build" / "release" / "bin" / "dexlab-d8")),
        help="a command that takes D8's flags, or d8 for Google's from $R8_JAR",
    )
    common.add_argument("--keep", type=Path, metavar="DIR", help="work here, and keep the files")
    common.add_argument("--jobs", type=int, default=os.cpu_count())
    parser = argparse.ArgumentParser(description="Judges a DEX compiler on real ART.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, action: object, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, parents=[common], help=summary, description=summary)
        added.set_defaults(action=action)
        return added

    modes = ["debug", "release"]

    def add_execution(added: argparse.ArgumentParser) -> argparse.ArgumentParser:
        added.add_argument("--execution", choices=execution.KINDS, help="how ART runs the code")
        return added

    def add_matrix(added: argparse.ArgumentParser, apis: list[int], ways: list[str]) -> None:
        add_execution(added)
        added.add_argument("--mode", nargs="+", choices=modes, default=modes)
        added.add_argument("--api", nargs="+", type=int, default=apis)
        added.add_argument("--layout", nargs="+", choices=list(layouts.LAYOUTS), default=ways)

    def add_seeds(added: argparse.ArgumentParser, count: int) -> None:
        added.add_argument("--seed", type=int, default=0, help="of the first random program")
        added.add_argument("--count", type=int, default=count)

    suite = command("programs", _programs, "run the suite on ART and on the JVM")
    suite.add_argument("names", nargs="*", help="names, patterns or paths; by default, all")
    add_matrix(suite, [21, 24, 28], ["batch", "separate"])
    random = command("random", _random, "run random programs on ART and on the JVM")
    add_seeds(random, 250)
    add_matrix(random, [21, 30], ["batch"])
    types = command("hierarchies", _hierarchies, "the same for random classes and interfaces")
    add_seeds(types, 40)
    add_matrix(types, [21, 24], ["batch", "separate"])
    whole = command("whole", _whole, "the same for random programs of several packages, shrunk")
    add_seeds(whole, 60)
    add_matrix(whole, [21, 26], ["shrunk"])
    whole.set_defaults(mode=["release"])
    stops = command("debugger", _debugger, "compare lines, locals and their values")
    add_seeds(add_execution(stops), 40)
    command("backports", _backports, "compare the backports with the JDK, on the JVM alone")
    real = command("jars", jars.command, "compile and verify real jars, and watch their size")
    real.add_argument("names", nargs="*", default=jars.USUAL, help=" ".join(jars.JARS))
    real.add_argument("--record", action="store_true", help="accept the sizes as the new limits")
    jobs = command("shrunk", shrunk_jobs.command, "shrink real programs, and run them")
    jobs.add_argument("names", nargs="*", default=shrunk_jobs.USUAL, help=" ".join(shrunk_jobs.JOBS))
    oat = command("oat", machine_code.command, "compare dex2oat's code for real jars with D8's")
    oat.add_argument("names", nargs="*", default=machine_code.USUAL, help=" ".join(jars.JARS))
    oat.add_argument("--mode", nargs="+", choices=modes, default=["release"])
    oat.add_argument("--record", action="store_true", help="with --compiler d8, keep its figures")
    merge = command("merge", merging.command, "merge real DEX files and compare their contents")
    merge.add_argument("--all", action="store_true", help="every APK, not just the smallest")
    threads = command("threads", jars.threads_command, "compare the bytes from 1, 2 and 8 threads")
    threads.add_argument("names", nargs="*", help="inputs, such as guava; by default, all")
    add_execution(
        command("jacoco", instrumented.command, "run Kotlin programs that JaCoCo has instrumented")
    )
    return parser


def main() -> int:
    options = _parser().parse_args()
    try:
        if options.compiler == "d8":
            compiler: Compiler = WarmD8(machine.r8_jar())
        else:
            compiler = Compiler(shlex.split(options.compiler))
        session = Session(compiler, options.jobs, options.keep and options.keep.resolve())
        if getattr(options, "execution", None):
            session.execution = execution.Execution(options.execution)
        options.action(session, options)
    except Unavailable as reason:
        print(f"skipped: {reason}")
        return _SKIPPED
    except Failure as failure:
        print(f"error: {failure}")
        return 2
    if session.execution.is_compiled:
        print(session.execution.summary())
    print(f"{session.passed} passed, {session.failed} failed, {session.skipped} skipped")
    if session.skipped and session.passed:
        print("this run is partly skipped, so it does not count as a pass")
    return 1 if session.failed else _SKIPPED if session.skipped or not session.passed else 0
