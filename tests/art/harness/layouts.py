"""The ways in which a build turns the same class files into DEX files."""

import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .compilers import Compiler
from .process import Argument

ClassFiles = dict[str, Path]  # by name in a jar


def class_files(*roots: Path) -> ClassFiles:
    return {str(f.relative_to(r)): f for r in roots for f in sorted(r.rglob("*.class"))}


def write_jar(path: Path, classes: ClassFiles) -> Path:
    with zipfile.ZipFile(path, "w") as jar:
        for name, file in classes.items():
            jar.write(file, name)
    return path


@dataclass
class Build:
    compiler: Compiler
    d8: Compiler | None  # for the layouts that share the work with Google's compiler
    classes: ClassFiles
    flags: Sequence[Argument]  # of every step
    class_flags: Sequence[Argument]  # of the steps that read class files
    folder: Path
    rules: Sequence[str] = ()  # for the shrinker

    def __post_init__(self) -> None:
        self.jar = write_jar(self.folder / "classes.jar", self.classes)
        self.log = self.folder / "commands.sh"
        self.output = self.folder / "dex"
        self.output.mkdir()
        self._parts: list[Argument] = []
        self._part_count = 0

    def compile_part(self, compiler: Compiler, *arguments: Argument) -> None:
        self._part_count += 1
        dex = self.folder / f"part{self._part_count}.zip"
        shared = self.folder / f"part{self._part_count}.globals.zip"
        outputs: list[Argument] = ["--output", dex, "--globals-output", shared]
        flags = [*self.flags, *self.class_flags, "--intermediate"]
        compiler.compile([*flags, *outputs, *arguments], self.log)
        self._parts.append(dex)
        if shared.exists():
            self._parts += self._globals_arguments(shared)

    @staticmethod
    def _globals_arguments(archive: Path) -> list[Argument]:
        """An archive given to --globals-output holds one .globals file for each output."""
        with zipfile.ZipFile(archive) as entries:
            names = [name for name in entries.namelist() if name.endswith(".globals")]
            files = [entries.extract(name, archive.with_suffix("")) for name in names]
        return [argument for file in files for argument in ("--globals", file)]

    def finish(self, *inputs: Argument) -> None:
        self.compiler.compile(
            [*self.flags, "--output", self.output, *self._parts, *inputs], self.log
        )


def _batch(build: Build) -> None:
    build.finish(*build.class_flags, build.jar)


def _shrunk(build: Build) -> None:
    rules = build.folder / "rules.pro"
    main = "{ public static void main(java.lang.String[]); }"
    lines = [f"-keep class *.Main, dexlab.tools.Launcher {main}", *build.rules]
    rules.write_text("".join(line + "\n" for line in lines))
    outputs: list[Argument] = ["--pg-map-output", build.folder / "mapping.txt", "--output", build.output]
    arguments = [*build.flags, *build.class_flags, "--pg-conf", rules, *outputs, build.jar]
    build.compiler.shrinker().compile(arguments, build.log)


def _class_by_class(build: Build) -> None:
    for file in build.classes.values():
        build.compile_part(build.compiler, "--classpath", build.jar, file)
    build.finish()


def _split_by(flag: str) -> Callable[[Build], None]:
    def layout(build: Build) -> None:
        build.compile_part(build.compiler, flag, build.jar)
        build.finish()

    return layout


def _shared_with_d8(parity: int) -> Callable[[Build], None]:
    """Neighbours in name order, such as a class and its nested one, go to different compilers."""

    def layout(build: Build) -> None:
        assert build.d8
        entries = sorted(build.classes.items())
        for compiler, start in ((build.compiler, parity), (build.d8, 1 - parity)):
            if half := dict(entries[start::2]):
                jar = write_jar(build.folder / f"half{start}.jar", half)
                build.compile_part(compiler, "--classpath", build.jar, jar)
        build.finish()

    return layout


LAYOUTS: dict[str, Callable[[Build], None]] = {
    "batch": _batch,
    "shrunk": _shrunk,
    "separate": _class_by_class,
    "per-class": _split_by("--file-per-class"),
    "per-class-file": _split_by("--file-per-class-file"),
    "even-d8": _shared_with_d8(1),
    "odd-d8": _shared_with_d8(0),
}


def needs_d8(layout: str) -> bool:
    return layout.endswith("-d8")
