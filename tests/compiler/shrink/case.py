"""Shrinks the program in fixtures/."""

import re
import subprocess
import tempfile
from pathlib import Path

from testing.programs import BUILD, JAVA_HOME, TIMEOUT, ScratchCase, zip_of

MAIN = "-keep class app.Main { public static void main(java.lang.String[]); }\n"
QUIET = "-dontnote app.Main\n"


class FixtureCase(ScratchCase):
    @classmethod
    def setUpClass(cls):
        cls.classes = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        sources = sorted((Path(__file__).parent / "fixtures").rglob("*.java"))
        subprocess.run(["javac", "-g", "-d", cls.classes, *sources], check=True, timeout=TIMEOUT)

    def jar(self, name, pattern):
        files = {str(f.relative_to(self.classes)): f for f in self.classes.rglob("*.class")}
        chosen = {
            path: file.read_bytes() for path, file in files.items() if re.match(pattern, path)
        }
        return self.write(name, zip_of(chosen))

    def run_shrinker(self, rules, *flags, pattern=""):
        command = [BUILD / "bin" / "dexlab-r8", "--min-api", "24", "--lib", JAVA_HOME, *flags]
        command += ["--pg-conf", self.write("app.pro", rules), "--pg-map-output", "out.map"]
        command += ["--output", "out.zip", self.jar("app.jar", pattern)]
        return subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT, check=False)

    def shrink(self, rules, *flags, **options):
        result = self.run_shrinker(rules, *flags, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def refusal(self, rules, *flags, **options):
        result = self.run_shrinker(rules, *flags, **options)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertFalse(Path("out.zip").exists())
        return result.stderr

    def names(self):
        """The new name of each class of the last output."""
        return dict(re.findall(r"^(\S+) -> ((?!R8\$\$)\S+):$", Path("out.map").read_text(), re.M))

    def dump(self):
        command = ["dexdump", "-d", "out.zip"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout
