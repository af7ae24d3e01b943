"""Compiles Java files with `javac -Xlint:all -Werror`. The files that they use are not judged.

Usage: PYTHONPATH=tests/art lint_java.py FILE...
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from harness import machine, programs, reference
from harness.process import Failure, Unavailable

_PROGRAMS = machine.TESTS / "programs"
_CLIENT = machine.ROOT / "src/tools/jvm/java/dexlab/client"
# What the tools of the tests are compiled against, by the package that they import.
_LIBRARIES = {
    "org.objectweb.asm": ["asm-all"],
    "org.jf.": ["dexlib2", "baksmali", "guava"],
    "org.jacoco.": ["org.jacoco.core"],
}


def _unit_of(file: Path) -> Path:
    """The program of the ART suite that has the file, or else the nearest folder that is built."""
    if file.is_relative_to(_PROGRAMS):
        return _PROGRAMS.joinpath(*file.relative_to(_PROGRAMS).parts[:2])
    folders = (folder for folder in file.parents if (folder / "CMakeLists.txt").exists())
    return next((folder for folder in folders if folder != machine.ROOT), file.parent)


def _javac(release: int, class_path: Sequence[Path], arguments: Sequence[str | Path]) -> bool:
    with tempfile.TemporaryDirectory() as out:
        command: list[str | Path] = [machine.jdk(release) / "bin" / "javac"]
        command += [f"-J{flag}" for flag in machine.QUICK_JVM]
        command += ["-Xlint:all", "-Werror", "--release", str(release), "-encoding", "UTF-8"]
        command += ["-proc:none", "-cp", ":".join(map(str, [out, *class_path])), "-d", out]
        return subprocess.run([*command, *arguments], check=False).returncode == 0


def _check_program(path: Path, files: Sequence[Path]) -> bool:
    program = programs.load(path)[0]
    class_path = list(program.libraries)
    if len(files) < len(program.sources):
        reference.prepare([program])
        class_path.append(reference.classes(program))
    return _javac(program.release, class_path, [*program.javac_flags, *files])


def _check_folder(folder: Path, files: Sequence[Path]) -> bool:
    text = "".join(file.read_text() for file in files)
    jars = [jar for package, names in _LIBRARIES.items() if package in text for jar in names]
    class_path = [*map(machine.debian_jar, jars)]
    if any("org.gradle." in file.read_text() for file in folder.rglob("*.java")):
        class_path += machine.gradle_api()
    used = _CLIENT.glob("*.java") if "import dexlab.client." in text else ()
    with tempfile.TemporaryDirectory() as sources:
        # javac finds a source by its package, which the project's folders do not always spell out.
        for file in [*folder.rglob("*.java"), *used]:
            package = re.search(r"^package ([\w.]+);", file.read_text(), re.M)
            link = Path(sources, *(package[1].split(".") if package else []), file.name)
            if not file.is_relative_to(_PROGRAMS) and not link.exists():
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(file)
        flags = ["-sourcepath", sources, "-implicit:none"]
        return _javac(machine.DEFAULT_RELEASE, class_path, [*flags, *files])


def main() -> int:
    units = defaultdict(list)
    for file in (Path(name).resolve() for name in sys.argv[1:]):
        units[_unit_of(file)].append(file)
    passed = True
    for unit, files in units.items():
        check = _check_program if unit.is_relative_to(_PROGRAMS) else _check_folder
        try:
            passed &= check(unit, files)
        except Unavailable as reason:
            print(f"{unit}: not checked: {reason}", file=sys.stderr)
        except Failure as failure:
            print(f"{unit}: {failure}", file=sys.stderr)
            passed = False
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
