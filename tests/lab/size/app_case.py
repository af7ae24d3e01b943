"""What the tests of the whole app's sizes share."""

import json
import random
import subprocess
from pathlib import Path

from testing.android_files import manifest
from testing.programs import BUILD, TIMEOUT, ScratchCase, zip_of

MEASURES = ("stored", "uncompressed", "download")
# Each level, and the kind of content that it sums to if not to the whole app.
LEVELS = {"content": None, "folder": None, "entry": None, "dependency": None,
          "resource-type": "resources", "resource": "resources", "configuration": "resources",
          "abi": "native_libraries", "elf-section": "native_libraries"}


def noise(size):
    """Bytes that do not deflate."""
    return random.Random(size).randbytes(size)


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True,
                          timeout=TIMEOUT).stdout


def class_file(name, padding=0):
    """A class without members. `padding` lengthens the name of its source file."""
    def text(value):
        return b"\1" + len(value).to_bytes(2, "big") + value.encode()

    pool = [text(name.replace(".", "/")), b"\7\0\1", text("java/lang/Object"), b"\7\0\3",
            text("SourceFile"), text(name + "x" * padding)]
    return (b"\xca\xfe\xba\xbe\0\0\0\x34\0\7" + b"".join(pool) + b"\0\x21\0\2\0\4" + bytes(6) +
            b"\0\1\0\5\0\0\0\2\0\6")


def class_entries(classes):
    return {name.replace(".", "/") + ".class": class_file(name, padding)
            for name, padding in classes.items()}


class AppCase(ScratchCase):
    def dexlab(self, *arguments, status=0):
        result = subprocess.run([BUILD / "bin" / "dexlab", *arguments], capture_output=True,
                                text=True, timeout=TIMEOUT)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def json(self, *arguments, status=0):
        return json.loads(self.dexlab(*arguments, "--json", status=status).stdout)

    def rows(self, path, level, *options, key="bytes"):
        return {row["name"]: row[key]
                for row in self.json("size", path, "--by", level, *options)["rows"]}

    def apk(self, name, entries):
        return self.write(name, zip_of({"AndroidManifest.xml": manifest(), **entries}))

    def dex(self, classes):
        """Of classes by name, each with its padding."""
        self.write("scratch/in.jar", zip_of(class_entries(classes)))
        output_of(BUILD / "bin" / "dexlab-d8", "--output", "scratch", "scratch/in.jar")
        return Path("scratch/classes.dex").read_bytes()

    def assert_exact_sums(self, path, length=None):
        for level, content in LEVELS.items():
            report = self.json("size", path, "--by", level)
            app = report["app"]
            self.assertEqual(app["stored"], length or Path(path).stat().st_size)
            whole = app["contents"][content] if content else app
            for measure in MEASURES:
                sizes = [row[measure] for row in report["rows"]]
                self.assertEqual(sum(sizes), whole[measure], (path, level, measure))
                self.assertGreaterEqual(min(sizes, default=0), 0, (path, level, measure))
