"""Real jars compile to code that ART accepts, that does not grow, and that threads do not change."""

import argparse
import json
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import art, final_code, machine, soft_findings
from .process import Argument, Failure
from .session import Session

_SIZES = machine.TESTS / "sizes.json"
_MOST_GROWTH = 0.005


@dataclass(frozen=True)
class _Jar:
    locate: Callable[[str], Path]
    needs: Sequence[str] = ()
    release_api: int = 21
    is_android: bool = False


_KOTLIN = [
    "kotlin-stdlib",
    "kotlin-reflect",
    "kotlin-script-runtime",
    "kotlinx-coroutines-core-jvm",
]
JARS = {
    "guava": _Jar(machine.debian_jar),
    "commons-lang3": _Jar(machine.debian_jar),
    "okhttp": _Jar(machine.debian_jar, ["okio"]),
    "js": _Jar(machine.debian_jar),
    "fastutil": _Jar(machine.debian_jar),
    "kotlin-stdlib": _Jar(machine.kotlin_jar),
    "kotlinx-coroutines-core-jvm": _Jar(machine.kotlin_jar, ["kotlin-stdlib"]),
    "kotlin-compiler": _Jar(machine.kotlin_jar, _KOTLIN, release_api=26),
    "react-native": _Jar(machine.aar, is_android=True),
    "detox": _Jar(machine.aar, is_android=True),
}
USUAL = [name for name in JARS if name != "kotlin-compiler"]
Sizes = dict[str, dict[str, int]]


def _compile(session: Session, source: Path, out: Path, *flags: Argument) -> list[Path]:
    out.mkdir()
    library = [] if "--lib" in flags else ["--lib", machine.jdk()]
    arguments = [*flags, *library, "--output", out, source]
    session.compiler.compile(arguments, out.parent / "commands.sh")
    return art.dex_files(out)


def _judge_size(recorded: dict[str, int], mode: str, jar: Path, size: int) -> str:
    if recorded.get("jar") != jar.stat().st_size or mode not in recorded:
        raise Failure(
            f"{size:,} bytes, but none are recorded for this version of {jar.name}; run --record "
            "with a compiler from before your change"
        )
    growth = size / recorded[mode] - 1
    if growth > _MOST_GROWTH:
        raise Failure(f"{size:,} bytes is {growth:.2%} over the record; --record accepts that")
    return f"{size:,} bytes ({growth:+.2%} on the record)"


def _check(session: Session, name: str, mode: str, sizes: Sizes, record: bool, folder: Path) -> str:
    description = JARS[name]
    jar, *needed = map(description.locate, [name, *description.needs])
    api = description.release_api if mode == "release" else 26
    flags: list[Argument] = [f"--{mode}", "--min-api", api]
    if description.is_android:
        flags += ["--lib", machine.android_jar()]
    files = _compile(session, jar, folder / name, *flags)
    libraries = [
        f for other in needed for f in _compile(session, other, folder / other.stem, *flags)
    ]
    classes = jar
    if description.is_android:
        # The verifier can only judge classes whose supertypes it has.
        libraries += _compile(session, machine.android_jar(), folder / "android", "--min-api", 26)
        with zipfile.ZipFile(jar) as aar:
            classes = Path(aar.extract("classes.jar", folder))

    findings = art.findings(files, libraries)
    (folder / "findings.txt").write_text("".join(line + "\n" for line in findings))
    lacking = soft_findings.account(findings, [classes, *needed])
    (folder / "lacking.txt").write_text("".join(item + "\n" for item in sorted(lacking)))
    final_code.check(files, mode, api)
    size = sum(file.stat().st_size for file in files)

    if record:
        sizes.setdefault(name, {}).update({"jar": jar.stat().st_size, mode: size})
    verdict = _judge_size(sizes.get(name, {}), mode, jar, size)
    return (
        f"{verdict}, {len(findings)} soft findings from {len(lacking)} absent classes and members"
    )


def command(session: Session, options: argparse.Namespace) -> None:
    if unknown := set(options.names) - set(JARS):
        raise Failure(f"no jar named {unknown.pop()}; there are: {' '.join(JARS)}")
    sizes: Sizes = json.loads(_SIZES.read_text())

    def check(job: tuple[str, str]) -> None:
        session.check(" ".join(job), partial(_check, session, *job, sizes, options.record))

    session.each(check, [(name, mode) for name in options.names for mode in ("release", "debug")])
    if options.record:
        _SIZES.write_text(json.dumps(sizes, indent=2, sort_keys=True) + "\n")


def threads_command(session: Session, options: argparse.Namespace) -> None:
    def check(locate: Callable[[], Path], flags: str, folder: Path) -> str:
        outputs = set()
        for count in ("1", "2", "8"):
            files = _compile(
                session, locate(), folder / count, *flags.split(), "--thread-count", count
            )
            outputs.add(tuple(file.read_bytes() for file in files))
        if len(outputs) > 1:
            raise Failure("the output depends on the number of threads")
        return "the same bytes from 1, 2 and 8 threads"

    cases = [
        (machine.debian_jar, "guava", "--release --min-api 21"),
        (machine.debian_jar, "guava", "--debug --min-api 26 --intermediate"),
        (machine.debian_jar, "fastutil", "--release --min-api 21"),
        (machine.kotlin_jar, "kotlin-stdlib", "--release --min-api 31"),
        (machine.apk, "appium-espresso-driver-9.3.6", "--min-api 26"),
    ]
    for locate, name, flags in cases:
        if name in options.names or not options.names:
            session.check(f"{name} {flags}", partial(check, partial(locate, name), flags))
