"""ART's ahead-of-time compiler, and what it made of each method."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import machine
from .process import run

# Switches off a bug of Android 11's compiler that no DEX can avoid; see docs/testing.md.
MENDED = ("env", "ART_KEEP_STORES_BEFORE_THROWS=1")


@dataclass(frozen=True)
class Method:
    name: str
    code_units: int
    machine_bytes: int  # 0 if dex2oat left the method to the interpreter

    @property
    def class_descriptor(self) -> str:
        holder = self.name.partition(" ")[2].partition("(")[0].rpartition(".")[0]
        return f"L{holder.replace('.', '/')};"

    @property
    def is_initialiser(self) -> bool:
        return self.name.endswith(".<clinit>()")


def pack(files: Sequence[Path], archive: Path) -> Path:
    """An OAT file belongs to one element of the class path, so the DEX files become one."""
    with zipfile.ZipFile(archive, "w") as jar:
        for number, file in enumerate(files, 1):
            jar.write(file, f"classes{number if number > 1 else ''}.dex")
    return archive


def compile_archive(archive: Path, libraries: Sequence[Path] = (), mended: bool = False) -> Path:
    """The OAT file, which is put where ART looks for it."""
    oat = archive.parent / "oat" / "x86_64" / f"{archive.stem}.odex"
    oat.parent.mkdir(parents=True, exist_ok=True)
    context = f"--class-loader-context=PCL[{':'.join(map(str, libraries))}]"
    command = [*(MENDED if mended else ()), str(machine.compiling_art("dex2oat"))]
    run(*command, f"--dex-file={archive}", f"--oat-file={oat}", context, "-j1", cpu_seconds=3600)
    return oat


def methods(oat: Path) -> list[Method]:
    listing = run(machine.compiling_art("oatmethods"), oat)
    oat.with_suffix(".txt").write_text(listing)
    rows = (line.split("\t", 2) for line in listing.rstrip("\n").split("\n"))
    return [Method(name, int(units), int(size)) for size, units, name in rows]
