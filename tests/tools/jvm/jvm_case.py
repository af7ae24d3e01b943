"""What the tests of dexlab.jar share: a small app, the manual's recipes and the package."""

import re
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path

from testing.programs import BUILD, JAVA_HOME, SOURCE, TIMEOUT, ScratchCase, zip_of

sys.path.insert(0, str(SOURCE / "tests" / "art"))
from harness import agp, art, machine, process  # noqa: E402

__all__ = ["agp", "art", "machine", "process"]

HERE = Path(__file__).resolve().parent
JAR = BUILD / "share/java/dexlab.jar"
JAVA = [JAVA_HOME / "bin/java", *machine.QUICK_JVM]
OWN_MARKER = b"~~dexlab{"

LIBRARY = {
    "lib/Greeter.java": """
        package lib;
        public interface Greeter {
          String name();
          default String greet() { return "hello, " + name(); }
        }""",
}
APP = {
    "app/Main.java": """
        package app;
        public class Main implements lib.Greeter, Polite {
          private static int secret = 42;
          static class Inner { static int peek() { return secret; } }
          public String name() { return "app"; }
          public static void main(String[] arguments) {
            java.util.function.IntSupplier peek = () -> Inner.peek();
            System.out.println(new Main().greet() + new Main().end() + peek.getAsInt());
            System.out.println(new Point(1, 2));
          }
        }""",
    "app/Polite.java": """
        package app;
        public interface Polite { default String end() { return "! "; } }""",
    "app/Point.java": "package app; record Point(int x, int y) {}",
}
PRINTED = "hello, app! 42\nPoint[x=1, y=2]\n"


def available(find):
    """The result of a look-up of the ART harness. The test is skipped if that finds nothing."""
    try:
        return find()
    except process.Unavailable as reason:
        raise unittest.SkipTest(str(reason)) from None


def call(*command, **options) -> str:
    result = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def state_of(pid) -> tuple[str, int]:
    """Its state's letter and its parent."""
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return "Z", 0
    return state, int(parent)


def child_of(parent: int) -> int:
    pids = (int(folder.name) for folder in Path("/proc").glob("[0-9]*"))
    (child,) = [pid for pid in pids if state_of(pid)[1] == parent]
    return child


def javac(output: Path, sources, *class_path: Path) -> Path:
    """The sources are files, or texts by their names."""
    if isinstance(sources, dict):
        folder = output.with_name(f"{output.name}-sources")
        for name, text in sources.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        sources = [folder / name for name in sources]
    call(
        JAVA_HOME / "bin/javac",
        *(f"-J{flag}" for flag in machine.QUICK_JVM),
        "-proc:none",
        "-encoding",
        "UTF-8",
        "-cp",
        ":".join(map(str, [output, *class_path])),
        "-d",
        output,
        *sources,
    )
    return output


def files_in(folder: Path) -> dict:
    files = sorted(filter(Path.is_file, folder.rglob("*")))
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def entries_of(jar: Path) -> dict:
    with zipfile.ZipFile(jar) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def jar_for_another_platform(jar: Path) -> bytes:
    entries = entries_of(jar).items()
    return zip_of(
        {re.sub("(?<=^dexlab/native/).+", "vax", name): data for name, data in entries},
        zipfile.ZIP_STORED,
    )


def install(folder: Path) -> Path:
    """Unpacks the .deb, and returns what stands for /usr."""
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", folder)
    call("dpkg-deb", "--extract", *folder.glob("*.deb"), folder / "root")
    return folder / "root/usr"


def recipe(usr: Path, language: str, word: str) -> str:
    """The one block of the installed manual that has the word, for that installation."""
    manual = (usr / "share/doc/dexlab/docs/build-tools.md").read_text()
    blocks = re.findall(rf"^```{language}\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    (block,) = [block for block in blocks if word in block]
    return block.replace("/usr/", f"{usr}/")


class JvmCase(ScratchCase):
    def assert_runs(self, folder: Path, expected: str = PRINTED, libraries=()) -> None:
        available(lambda: machine.art("artrun"))
        files = [*art.dex_files(folder), *libraries]
        self.assertEqual(art.execute(files, "app.Main", cpu_seconds=60), expected)
