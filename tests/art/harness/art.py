"""ART's verifier and interpreter, and dexdump."""

import difflib
import re
import struct
from collections.abc import Sequence
from pathlib import Path

from . import machine
from .process import Argument, Failure, attempt, excerpt, run

_CALL_SITE_IDS = 7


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


def _lacks_only_android(finding: str) -> bool:
    """Retargeted close() calls test for classes of the framework, which this ART does not have."""
    missing = re.findall(r"Unresolved Reference: ([\w.$]+)", finding)
    unresolved = finding.startswith("SOFT [unresolved]")
    return unresolved and bool(missing) and all(name.startswith("android.") for name in missing)


def verify_strictly(files: Sequence[Path], libraries: Sequence[Path] = ()) -> None:
    if found := [line for line in findings(files, libraries) if not _lacks_only_android(line)]:
        raise Failure("ART's verifier objects\n" + excerpt("\n".join(found), 6))


def execute(files: Sequence[Path], *main_and_arguments: Argument, cpu_seconds: int) -> str:
    """What the program prints, followed by how it ended if that was abnormal."""
    class_path = ":".join(map(str, files))
    result = attempt(
        machine.art("artrun"), "-cp", class_path, *main_and_arguments, cpu_seconds=cpu_seconds
    )
    if result.returncode == 0:
        return result.stdout
    return f"{result.stdout}artrun ended with status {result.returncode}\n{result.stderr}"


def dump(files: Sequence[Path]) -> str:
    return run("dexdump", "-d", "-a", *files)


def has_call_sites(file: Path) -> bool:
    """Without them a file has no invoke-custom; its map tells faster than a dump."""
    data = file.read_bytes()
    (map_offset,) = struct.unpack_from("<I", data, 0x34)
    (count,) = struct.unpack_from("<I", data, map_offset)
    items = struct.iter_unpack("<HHII", data[map_offset + 4 : map_offset + 4 + 12 * count])
    return any(kind == _CALL_SITE_IDS for kind, *_ in items)


def require_same(expected: str, actual: str, labels: tuple[str, str] = ("JVM", "ART")) -> None:
    if expected != actual:
        diff = difflib.unified_diff(
            expected.splitlines(), actual.splitlines(), *labels, n=1, lineterm=""
        )
        raise Failure("the output differs\n" + excerpt("\n".join(diff), 20))
