"""ART's verifier and interpreter, and dexdump."""

import difflib
import re
from collections.abc import Sequence
from pathlib import Path

from . import machine
from .process import Argument, Failure, attempt, excerpt, run


def dex_files(folder: Path) -> list[Path]:
    files = sorted(folder.glob("classes*.dex"), key=lambda file: (len(file.name), file.name))
    if not files:
        raise Failure(f"no DEX file was written to {folder}")
    return files


def findings(files: Sequence[Path], libraries: Sequence[Path] = ()) -> list[str]:
    """The verifier's REJECT and SOFT lines."""
    flags = [argument for library in libraries for argument in ("--lib", str(library))]
    result = attempt(machine.art("artverify"), *flags, *files)
    lines = result.stdout.splitlines()
    if not lines or not lines[-1].startswith("artverify: "):
        raise Failure(f"artverify ended with status {result.returncode}\n{excerpt(result.stderr)}")
    return [line for line in lines if line.startswith(("REJECT", "SOFT"))]


def _lacks_only_absent_classes(finding: str, unlinked: Sequence[str]) -> bool:
    """This ART lacks the framework, for which retargeted close() calls test, and what a program
    keeps in its package `absent`."""
    missing = re.findall(r"(?:Unresolved[\w ]* Reference|ClassNotFoundException): ([\w.$]+)", finding)
    return (
        finding.startswith(("SOFT [unresolved]", "SOFT [no-superclass]"))
        and bool(missing)
        and all(n.startswith("android.") or ".absent." in n or n in unlinked for n in missing)
    )


def verify_strictly(files: Sequence[Path], libraries: Sequence[Path] = ()) -> None:
    lines = findings(files, libraries)
    unlinked = re.findall(r"^SOFT \[no-superclass\] (\S+):", "\n".join(lines), re.M)
    if found := [line for line in lines if not _lacks_only_absent_classes(line, unlinked)]:
        raise Failure("ART's verifier objects\n" + excerpt("\n".join(found), 6))


def execute(
    files: Sequence[Path],
    *main_and_arguments: Argument,
    cpu_seconds: int,
    artrun: Sequence[Argument] = (),
) -> str:
    """What the program prints, followed by how it ended if that was abnormal."""
    class_path = ":".join(map(str, files))
    command = artrun or [machine.art("artrun")]
    result = attempt(*command, "-cp", class_path, *main_and_arguments, cpu_seconds=cpu_seconds)
    if result.returncode == 0:
        return result.stdout
    return f"{result.stdout}artrun ended with status {result.returncode}\n{result.stderr}"


def dump(files: Sequence[Path]) -> str:
    return run("dexdump", "-d", "-a", *files)


def require_same(expected: str, actual: str, labels: tuple[str, str] = ("JVM", "ART")) -> None:
    if expected != actual:
        diff = difflib.unified_diff(
            expected.splitlines(), actual.splitlines(), *labels, n=1, lineterm=""
        )
        raise Failure("the output differs\n" + excerpt("\n".join(diff), 20))
