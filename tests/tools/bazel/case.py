"""Runs dexlab-dexbuilder and dexlab-dexmerger in a scratch folder."""

import subprocess
import sys
import zipfile
from pathlib import Path

from testing.class_files import ClassFile
from testing.programs import BUILD, SOURCE, TIMEOUT, ScratchCase, zip_of

# The tests here borrow dexlab-d8's helpers, which import each other by their bare names.
sys.path.append(str(SOURCE / "tests/tools/d8"))

ARETURN = b"\xb0"
BUILDER = BUILD / "bin" / "dexlab-dexbuilder"
MERGER = BUILD / "bin" / "dexlab-dexmerger"


def saying(name: str, text: str, **options) -> ClassFile:
    cls = ClassFile(name, **options)
    return cls.method("f", "()Ljava/lang/String;", cls.load_string(text) + ARETURN)


def entries_of(path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist()}


class ToolCase(ScratchCase):
    def jar(self, *classes: ClassFile, name: str = "in.jar") -> str:
        return self.write(name, zip_of({f"{cls.name}.class": cls for cls in classes}))

    def run_tool(self, tool: Path, *arguments) -> subprocess.CompletedProcess:
        return subprocess.run([tool, *map(str, arguments)], capture_output=True, text=True,
                              timeout=TIMEOUT, check=False)

    def succeed(self, tool: Path, *arguments) -> None:
        result = self.run_tool(tool, *arguments)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""))

    def build(self, jar, *flags, output: str = "built.zip") -> dict[str, bytes]:
        self.succeed(BUILDER, "--input_jar", jar, "--output_zip", output, *flags)
        return entries_of(output)

    def merge(self, *flags) -> dict[str, bytes]:
        self.succeed(MERGER, "--output", "merged.zip", *flags)
        return entries_of("merged.zip")

    def refuse(self, tool: Path, arguments: str, message: str) -> None:
        """The tool prints one line that has `message`, and changes no file."""
        def files():
            return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

        before = files()
        result = self.run_tool(tool, *arguments.split())
        self.assertEqual((result.returncode, result.stdout), (1, ""), arguments)
        self.assertRegex(result.stderr, rf"\A{tool.name}: error: .*{message}.*\n\Z")
        self.assertEqual(files(), before)
