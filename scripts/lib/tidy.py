"""Runs clang-tidy in parallel, skipping the files that were found clean before.

A clean result is an empty file in the cache, named by a hash of clang-tidy's version and
configuration, the compiler's flags, the source file and the project headers it reaches. The
checkout's own path is left out, so checkouts share results. System headers are not hashed.
"""

import argparse
import functools
import hashlib
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLANG_TIDY = "clang-tidy-22"
INCLUDE = re.compile(rb'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    source: Path
    command: str
    files: frozenset[Path]  # The source and every project file that it includes.


@functools.cache
def content(path: Path) -> bytes:
    return path.read_bytes()


@functools.cache
def includes(path: Path, folders: tuple[Path, ...]) -> list[Path]:
    names = [name.decode() for name in INCLUDE.findall(content(path))]
    candidates = (folder / name for name in names for folder in (path.parent, *folders))
    return [candidate.resolve() for candidate in candidates if candidate.is_file()]


def read_unit(source: Path, command: str) -> Unit:
    flagged = (Path(word[2:]).resolve() for word in shlex.split(command) if word.startswith("-I"))
    folders = tuple(folder for folder in flagged if folder.is_relative_to(ROOT))
    files: set[Path] = set()
    pending = [source]
    while pending:
        if (path := pending.pop()) not in files:
            files.add(path)
            pending += includes(path, folders)
    return Unit(source, command, frozenset(files))


def select_units(build: Path, wanted: set[Path]) -> list[Unit]:
    """The wanted sources, and for each wanted header that they miss, one source that has it."""
    entries = json.loads((build / "compile_commands.json").read_text())
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
    units = [read_unit(*item) for item in commands.items() if not item[0].is_relative_to(build)]
    selected = [unit for unit in units if unit.source in wanted]
    for header in sorted(wanted):
        if not any(header in unit.files for unit in selected):
            selected += [unit for unit in units if header in unit.files][:1]
    return selected


def fingerprint(unit: Unit, version: bytes) -> str:
    configurations = [folder / ".clang-tidy" for folder in unit.source.parents]
    files = unit.files | {path for path in configurations if path.is_file()}
    digest = hashlib.sha256(version + content(Path(__file__)))
    digest.update(unit.command.replace(str(ROOT), "").encode())
    for path in sorted(files):
        digest.update(str(path).replace(str(ROOT), "").encode())
        digest.update(hashlib.sha256(content(path)).digest())
    return digest.hexdigest()


def check(unit: Unit, build: Path, stamp: Path) -> bool:
    command = [CLANG_TIDY, "--quiet", "-p", str(build), str(unit.source)]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
    elif all(path.read_bytes() == content(path) for path in unit.files):  # Not edited meanwhile.
        stamp.touch()
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()

    build = options.build.resolve()
    options.cache.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([CLANG_TIDY, "--version"])
    units = select_units(build, {path.resolve() for path in options.files})
    stamps = {unit: options.cache / fingerprint(unit, version) for unit in units}
    stale = [unit for unit in units if not stamps[unit].exists()]
    print(f"{len(stale)} to check, {len(units) - len(stale)} known to be clean", flush=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda unit: check(unit, build, stamps[unit]), stale))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
