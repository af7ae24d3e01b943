"""Merging real DEX files changes nothing in their classes."""

import argparse
import re
import zipfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import art, cache, machine
from .process import Failure, Unavailable, excerpt, run
from .session import Session

_APKS = [
    "io.appium.settings-7.0.0",
    "io.appium.settings-8.0.10",
    "appium-uiautomator2-server-10.6.6",
    "appium-espresso-driver-9.3.6",
]
_API_OF_VERSION = {b"035": 21, b"037": 24, b"038": 26, b"039": 28}


def _unpacked(source: Path, folder: Path) -> list[Path]:
    if source.suffix == ".dex":
        return [source]
    with zipfile.ZipFile(source) as apk:
        apk.extractall(folder, [n for n in apk.namelist() if re.fullmatch(r"classes\d*\.dex", n)])
    return art.dex_files(folder)


def _rejected(files: Sequence[Path]) -> set[str]:
    """Each rejected class or method, without the reason, which holds offsets."""
    return {line.partition(": ")[0] for line in art.findings(files) if line.startswith("REJECT")}


def _check(session: Session, source: Path, folder: Path) -> str:
    inputs = _unpacked(source, folder / "input")
    api = max(_API_OF_VERSION[file.read_bytes()[4:7]] for file in inputs)

    def merge(name: str, *sources: Path) -> list[Path]:
        (folder / name).mkdir()
        arguments = ["--min-api", str(api), "--output", str(folder / name), *map(str, sources)]
        session.compiler.compile(arguments, folder / "commands.sh")
        return art.dex_files(folder / name)

    merged = merge("once", source)
    run("dexdump", "-c", *merged)
    if rejected := _rejected(merged) - _rejected(inputs):
        raise Failure("ART accepted these in the input\n" + excerpt("\n".join(sorted(rejected))))
    libraries = map(machine.debian_jar, ("baksmali", "dexlib2", "smali-util", "guava"))
    compared = run(*cache.java_tool_command("SameSmali", *libraries), *inputs, "--", *merged)
    if [file.read_bytes() for file in merge("twice", *merged)] != [f.read_bytes() for f in merged]:
        raise Failure("merging the output again changes it")
    return f"{compared.strip()}, {len(inputs)} files into {len(merged)}"


def command(session: Session, options: argparse.Namespace) -> None:
    sources = []
    try:
        sources += sorted(machine.shared_data("android/art-dexdump").glob("*.dex"))
    except Unavailable as reason:
        session.skip("ART's dexdump files", reason)
    for name in _APKS if options.all else _APKS[:1]:
        try:
            sources.append(machine.apk(name))
        except Unavailable as reason:
            session.skip(name, reason)
    session.each(
        lambda source: session.check(source.name, partial(_check, session, source)), sources
    )
