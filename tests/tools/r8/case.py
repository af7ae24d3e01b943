"""Runs dexlab-r8 in a scratch folder."""

import io
import subprocess
import zipfile
from pathlib import Path

from testing.class_files import ClassFile
from testing.programs import BUILD, JAVA_HOME, TIMEOUT, ScratchCase, zip_of
from tools.d8.dex_files import Dex

SHRINKER = BUILD / "bin" / "dexlab-r8"
COMMON = ["--min-api", "24", "--lib", JAVA_HOME]


def files_in(folder) -> dict[str, bytes]:
    files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def entries_of(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def jar_of(*names: str, files: dict | None = None) -> bytes:
    """A class with one method for each name, and then the other files."""
    return zip_of({f"{name}.class": ClassFile(name).method("f") for name in names} | (files or {}))


class ShrinkerCase(ScratchCase):
    def jar(self, *names: str, files: dict | None = None, path: str = "app.jar") -> str:
        return self.write(path, jar_of(*names, files=files))

    def rules(self, text: str, path: str = "app.pro") -> list[str]:
        return ["--pg-conf", self.write(path, text)]

    def run_shrinker(self, *arguments, common=COMMON, **options) -> subprocess.CompletedProcess:
        return subprocess.run([SHRINKER, *map(str, [*common, *arguments])], capture_output=True,
                              text=True, errors="replace", timeout=TIMEOUT, check=False, **options)

    def succeed(self, *arguments, **options) -> subprocess.CompletedProcess:
        result = self.run_shrinker(*arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def shrink(self, *arguments, **options) -> dict[str, bytes]:
        """The entries that a run writes to an archive. It must print nothing."""
        result = self.succeed("--output", "out.zip", *arguments, **options)
        self.assertEqual(result.stdout + result.stderr, "")
        return entries_of(Path("out.zip").read_bytes())

    def classes(self, *arguments, **options) -> list[str]:
        dex = self.shrink(*arguments, **options).get("classes.dex")
        return sorted(Dex(dex).classes()) if dex else []

    def resources(self, *arguments) -> dict[str, str]:
        entries = self.shrink(*arguments)
        return {name: entries[name].decode() for name in entries if name != "classes.dex"}

    def dexlab(self, *arguments) -> str:
        result = subprocess.run([BUILD / "bin" / "dexlab", *arguments], capture_output=True,
                                text=True, timeout=TIMEOUT, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout + result.stderr if arguments == ("run",) else result.stdout

    def refuse(self, arguments: list, message: str, **options) -> None:
        """The shrinker prints one line, which `message` matches, and changes no file."""
        before = files_in("."), sorted(self.folder.rglob("*"))
        result = self.run_shrinker(*arguments, **options)
        self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
        self.assertRegex(result.stderr, rf"\Adexlab-r8: error: {message}.*\n\Z")
        self.assertEqual((files_in("."), sorted(self.folder.rglob("*"))), before)
