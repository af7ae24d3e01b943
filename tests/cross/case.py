"""Runs the programs of the build that DEXLAB_PLATFORM names, beside those of the native build."""

import functools
import hashlib
import os
import subprocess
import tempfile
from pathlib import Path

from art.harness import machine
from testing.programs import BUILD, SOURCE, TIMEOUT, ScratchCase

PLATFORM = os.environ["DEXLAB_PLATFORM"]
IS_WINDOWS = PLATFORM == "windows"
RUNNER = {"libcxx": [], "arm64": ["qemu-aarch64"], "windows": ["wine"]}[PLATFORM]
WINE = {
    "LC_ALL": "C.UTF-8",
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    "WINEPREFIX": str(machine.CACHE / "wine"),
}


def native(program):
    return [BUILD / "bin" / program]


def other(program):
    name = f"{program}.exe" if IS_WINDOWS else program
    return [*RUNNER, SOURCE / "build" / PLATFORM / "bin" / name]


@functools.cache
def environment():
    if not IS_WINDOWS:
        return os.environ
    variables = {**os.environ, **WINE}
    Path(WINE["WINEPREFIX"]).mkdir(parents=True, exist_ok=True)
    # Wine then sets up its folder before the first test, and stays between the tests.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": variables}
    subprocess.run(["wineserver", "-p30"], check=False, **quiet)
    subprocess.run(["wine", "cmd", "/c", "exit"], check=True, **quiet)
    return variables


def digests_in(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {
        str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in files
    }


class CrossCase(ScratchCase):
    """Each build works in a folder of its own, so the test's own files are in ".." for both."""

    def run_in(self, folder, command, arguments, **options):
        Path(folder).mkdir(exist_ok=True)
        # Not pipes: a service that Wine starts would keep them open after the program has ended.
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            result = subprocess.run([*command, *map(str, arguments)], cwd=folder, env=environment(),
                                    stdout=out, stderr=err, timeout=TIMEOUT, check=False, **options)
            out.seek(0)
            err.seek(0)
            result.stdout, result.stderr = out.read(), err.read()
        return result

    def run_other(self, *arguments, status=0, program="dexlab-d8"):
        result = self.run_in("other", other(program), arguments)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def same(self, *arguments, status=0, program="dexlab-d8", **options):
        """Both builds end with this status, print the same and leave the same files."""
        expected = self.run_in("native", native(program), arguments, **options)
        self.assertEqual(expected.returncode, status, expected.stderr)
        actual = self.run_in("other", other(program), arguments, **options)
        self.assertEqual((actual.returncode, actual.stderr), (status, expected.stderr))
        self.assertTrue(actual.stdout == expected.stdout, "the standard output differs")
        files = digests_in("native")
        self.assertTrue(files or expected.stdout or expected.stderr, "there is nothing to compare")
        differing = {name for name, _ in files.items() ^ digests_in("other").items()}
        self.assertEqual(sorted(differing)[:20], [], f"{len(differing)} of {len(files)} differ")
        return expected
