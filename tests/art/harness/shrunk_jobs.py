"""Real programs, shrunk: they verify, do what they do on the JVM, and are near R8's size."""

import argparse
import shutil
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import art, final_code, machine, soft_findings
from .process import Argument, Failure, run
from .session import Session

_RULES = machine.ROOT / "benchmarks" / "shrink"
# The most that the output may have, as a multiple of R8's bytes.
_LIMITS = {"dontoptimize": 1.05, "full": 1.12}


@dataclass(frozen=True)
class _Job:
    inputs: Callable[[], list[Path]]
    r8_bytes: dict[str, int]  # of R8 9.4.17, by mode
    # The main class and its arguments, given a folder to write to.
    command: Callable[[Path], list[Argument]] | None = None
    is_android: bool = False
    api: int = 24


def _kotlin(first: Callable[[], Path]) -> Callable[[], list[Path]]:
    return lambda: [
        first(),
        *map(machine.kotlin_jar, ["kotlin-stdlib", "kotlinx-coroutines-core-jvm"]),
    ]


def _baksmali(out: Path) -> list[Argument]:
    return ["org.jf.baksmali.Main", "d", out.parent / "sample.dex", "-o", out]


def _ecj(out: Path) -> list[Argument]:
    source = machine.TESTS / "programs" / "optimiser" / "vertical_merging.java"
    flags: list[Argument] = [
        "-1.7",
        "-proc:none",
        "-nowarn",
        "-bootclasspath",
        machine.android_jar(),
    ]
    return ["org.eclipse.jdt.internal.compiler.batch.Main", *flags, "-d", out, source]


_BAKSMALI = ["baksmali", "dexlib2", "smali-util", "jcommander", "guava"]
JOBS = {
    "baksmali": _Job(
        lambda: [*map(machine.debian_jar, _BAKSMALI)],
        {"dontoptimize": 674_524, "full": 489_388},
        _baksmali,
    ),
    "ecj": _Job(
        lambda: [machine.debian_jar("ecj")], {"dontoptimize": 1_644_644, "full": 1_486_460}, _ecj
    ),
    "coroutines": _Job(
        _kotlin(
            lambda: machine.require(
                machine.CACHE / "shrink" / "coroutines-demo.jar", "The demo of coroutines"
            )
        ),
        {"dontoptimize": 244_264, "full": 161_392},
        lambda _: ["demo.MainKt"],
    ),
    "react-native": _Job(
        lambda: [machine.aar("react-native")],
        {"dontoptimize": 756_312, "full": 640_408},
        is_android=True,
    ),
    "kotlin-compiler": _Job(_kotlin(lambda: machine.kotlin_jar("kotlin-compiler")), {}, api=26),
}
USUAL = [name for name in JOBS if name != "kotlin-compiler"]


def _shrink(session: Session, name: str, mode: str, out: Path, threads: int) -> Path:
    job = JOBS[name]
    library = machine.android_jar() if job.is_android else machine.jdk()
    flags: list[Argument] = ["--min-api", job.api, "--lib", library, "--thread-count", threads]
    for rules in [name, *([mode] if mode != "full" else [])]:
        flags += ["--pg-conf", _RULES / f"{rules}.pro"]
    flags += ["--pg-map-output", out.with_suffix(".map"), "--output", out]
    session.compiler.shrinker().compile([*flags, *job.inputs()], out.parent / "commands.sh")
    return out


def _files_in(folder: Path) -> dict[str, bytes]:
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def _compare_runs(job: _Job, archive: Path, files: Sequence[Path], folder: Path) -> None:
    assert job.command
    shutil.copy(files[0], folder / "sample.dex")
    class_path = ":".join(map(str, job.inputs()))
    java = [machine.jdk() / "bin" / "java", *machine.QUICK_JVM, "-cp", class_path]
    expected = run(*java, *job.command(folder / "jvm"))
    art.require_same(
        expected, art.execute([archive], *job.command(folder / "art"), cpu_seconds=300)
    )
    written = _files_in(folder / "jvm")
    if not expected and not written:
        raise Failure("the program does nothing on the JVM")
    if written != _files_in(folder / "art"):
        raise Failure("the program writes other files on ART than on the JVM")


def _check(session: Session, name: str, mode: str, folder: Path) -> str:
    job = JOBS[name]
    archive, other = (_shrink(session, name, mode, folder / f"out{n}.zip", n) for n in (1, 8))
    for suffix in (".zip", ".map"):
        if archive.with_suffix(suffix).read_bytes() != other.with_suffix(suffix).read_bytes():
            raise Failure(f"the {suffix} file depends on the number of threads")
    with zipfile.ZipFile(archive) as entries:
        entries.extractall(folder / "dex")
    files = art.dex_files(folder / "dex")
    libraries: list[Path] = []
    jars = job.inputs()
    if job.is_android:
        with zipfile.ZipFile(jars[0]) as aar:
            jars = [Path(aar.extract("classes.jar", folder))]
        (folder / "android").mkdir()
        arguments: list[Argument] = [
            "--min-api",
            26,
            "--output",
            folder / "android",
            machine.android_jar(),
        ]
        session.compiler.compile(arguments, folder / "commands.sh")
        libraries = art.dex_files(folder / "android")
    soft_findings.account(art.findings(files, libraries), jars)
    final_code.check(files, "release", job.api)
    if job.command:
        _compare_runs(job, archive, files, folder)
    size = sum(file.stat().st_size for file in files)
    if mode not in job.r8_bytes:
        return f"{size:,} bytes"
    ratio = size / job.r8_bytes[mode]
    if ratio > _LIMITS[mode]:
        raise Failure(f"{size:,} bytes is {ratio:.3f} times R8's, and the limit is {_LIMITS[mode]}")
    return f"{size:,} bytes, {ratio:.3f} times R8's"


def command(session: Session, options: argparse.Namespace) -> None:
    if unknown := set(options.names) - set(JOBS):
        raise Failure(f"no job named {unknown.pop()}; there are: {' '.join(JOBS)}")

    def check(job: tuple[str, str]) -> None:
        session.check(" ".join(job), partial(_check, session, *job))

    session.each(check, [(name, mode) for name in options.names for mode in _LIMITS])
