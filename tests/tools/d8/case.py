"""Runs dexlab-d8 in a scratch folder."""

import json
import shutil
import subprocess
from pathlib import Path

from dex_files import Dex
from testing import class_files as jvm
from testing.class_files import ClassFile
from testing.programs import BUILD, TIMEOUT, ScratchCase, zip_of

COMPILER = BUILD / "bin" / "dexlab-d8"
TEXT_FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines and padding": lambda text: "\n" + text.replace("\n", " \t\n\n  "),
    "no last line end": str.rstrip,
}


def files_in(folder) -> dict[str, bytes]:
    files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def declaring(kind: str, total: int) -> list[ClassFile]:
    """Classes that have `total` fields or methods between them."""
    classes = [ClassFile(f"p/C{i:02}", access=jvm.ABSTRACT) for i in range(-(-total // 4096))]
    for i in range(total):
        if kind == "fields":
            classes[i // 4096].field(f"f{i % 4096}")
        else:
            classes[i // 4096].method(f"m{i % 4096}", code=None, access=jvm.PUBLIC | jvm.ABSTRACT)
    return classes


def marker(dex: Dex) -> dict:
    (text,) = (text for text in dex.strings() if text.startswith("~~dexlab"))
    return json.loads(text.removeprefix("~~dexlab"))


class CompilerCase(ScratchCase):
    def save(self, cls: ClassFile) -> str:
        return self.write(f"{cls.name}.class", cls)

    def jar(self, *classes: ClassFile, name: str = "app.jar") -> str:
        return self.write(name, zip_of({f"{cls.name}.class": cls for cls in classes}))

    def run_compiler(self, *arguments, **options) -> subprocess.CompletedProcess:
        return subprocess.run([COMPILER, *map(str, arguments)], capture_output=True, text=True,
                              errors="replace", timeout=TIMEOUT, check=False, **options)

    def succeed(self, *arguments, **options) -> subprocess.CompletedProcess:
        result = self.run_compiler(*arguments, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def compile(self, *arguments, **options) -> dict[str, bytes]:
        """The files that a compile writes, which must not warn."""
        shutil.rmtree("out", ignore_errors=True)
        result = self.succeed("--output", "out", *arguments, **options)
        self.assertEqual(result.stdout + result.stderr, "")
        return files_in("out")

    def dex(self, *arguments, **options) -> Dex:
        files = self.compile(*arguments, **options)
        self.assertEqual(list(files), ["classes.dex"])
        return Dex(files["classes.dex"])

    def dex_of(self, *classes: ClassFile, min_api: int = 1) -> Dex:
        return self.dex("--min-api", min_api, self.jar(*classes, name="dex_of.jar"))

    def refuse(self, arguments: list, message: str, **options) -> None:
        """The compiler prints one line, which `message` matches from its start, and writes nothing."""
        before = sorted(self.folder.rglob("*"))
        result = self.run_compiler(*arguments, **options)
        self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
        self.assertRegex(result.stderr, rf"\Adexlab-d8: error: {message}.*\n\Z")
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def dexdump(self, content, *flags: str) -> str:
        """Android's own reader, which first verifies the file's structure."""
        command = ["dexdump", *flags, self.write("dumped.dex", content)]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout
