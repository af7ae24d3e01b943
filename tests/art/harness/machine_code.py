"""What dex2oat makes of real jars is no worse than what it makes of D8's output for them."""

import argparse
import json
import zipfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from . import art, dex2oat, jars, machine
from .compilers import WarmD8
from .process import Argument, Failure, excerpt
from .session import Session

_D8_RECORD = machine.TESTS / "d8_machine_code.json"
_MOST_EXCESS = 0.02
USUAL = [name for name in jars.USUAL if name != "fastutil"]


@dataclass(frozen=True)
class Figures:
    jar: int  # Its size, which stands for its version.
    declined: int
    initialisers: int  # The filter `speed` compiles none of these.
    machine_bytes: int
    oat_bytes: int


def _compile(session: Session, source: Path, flags: Sequence[Argument], folder: Path) -> Path:
    out = folder / source.stem
    out.mkdir()
    session.compiler.compile([*flags, "--output", out, source], folder / "commands.sh")
    return dex2oat.pack(art.dex_files(out), folder / f"{source.stem}.jar")


def _measure(session: Session, name: str, mode: str, folder: Path) -> tuple[Figures, list[str]]:
    """The figures, and the methods that dex2oat declined."""
    description = jars.JARS[name]
    jar, *needed = map(description.locate, [name, *description.needs])
    api = description.release_api if mode == "release" else 26
    platform = machine.android_jar() if description.is_android else machine.jdk()
    flags: list[Argument] = [f"--{mode}", "--min-api", api, "--lib", platform]
    libraries = [_compile(session, other, flags, folder) for other in needed]
    source = jar
    if description.is_android:
        # D8 would pass over the jars in an AAR's libs/, and we would not.
        with zipfile.ZipFile(jar) as aar:
            source = Path(aar.extract("classes.jar", folder / "aar"))
        libraries.append(_compile(session, platform, ["--min-api", 26], folder))
    flags += [argument for other in needed for argument in ("--classpath", other)]
    oat = dex2oat.compile_archive(_compile(session, source, flags, folder), libraries)

    # A library may bring the same helper class as the jar. Its copy is the one that ART uses.
    in_libraries = b"".join(library.read_bytes() for library in libraries)
    methods = [
        method
        for method in dex2oat.methods(oat)
        if method.machine_bytes or method.class_descriptor.encode() not in in_libraries
    ]
    declined = [m.name for m in methods if not m.machine_bytes and not m.is_initialiser]
    figures = Figures(
        jar=jar.stat().st_size,
        declined=len(declined),
        initialisers=sum(method.is_initialiser for method in methods),
        machine_bytes=sum(method.machine_bytes for method in methods),
        oat_bytes=oat.stat().st_size,
    )
    return figures, declined


def judge(ours: Figures, d8: Figures, declined: Sequence[str] = ()) -> str:
    ratio = ours.machine_bytes / d8.machine_bytes
    verdict = (
        f"{ours.declined} methods declined (D8: {d8.declined}), "
        f"{ours.initialisers} class initialisers ({d8.initialisers}), "
        f"{ours.machine_bytes:,} bytes of machine code ({ratio:.3f} of D8's), "
        f"{ours.oat_bytes:,} of OAT ({ours.oat_bytes / d8.oat_bytes:.3f})"
    )
    if ours.declined > d8.declined:
        raise Failure(f"{verdict}\nmore methods are declined:\n" + excerpt("\n".join(declined)))
    if ratio > 1 + _MOST_EXCESS:
        raise Failure(f"{verdict}\nthe machine code is over {_MOST_EXCESS:.0%} larger than D8's")
    return verdict


def command(session: Session, options: argparse.Namespace) -> None:
    machine.compiling_art("dex2oat")
    if unknown := set(options.names) - set(jars.JARS):
        raise Failure(f"no jar named {unknown.pop()}; there are: {' '.join(jars.JARS)}")
    if options.record and not isinstance(session.compiler, WarmD8):
        raise Failure("the record is of D8's output, so --record needs --compiler d8")
    record: dict[str, dict[str, int]] = json.loads(_D8_RECORD.read_text())

    def check(name: str, mode: str, folder: Path) -> str:
        figures, declined = _measure(session, name, mode, folder)
        key = f"{name} {mode}"
        if options.record:
            record[key] = asdict(figures)
        if record.get(key, {}).get("jar") != figures.jar:
            raise Failure("D8's figures for this version are unknown; run --record --compiler d8")
        return judge(figures, Figures(**record[key]), declined)

    jobs = [(name, mode) for name in options.names for mode in options.mode]
    session.each(lambda job: session.check(" ".join(job), partial(check, *job)), jobs)
    if options.record:
        _D8_RECORD.write_text(json.dumps(record, indent=2, sort_keys=True) + "\n")
