"""Runs the programs that these tests compare."""

import os
import subprocess
import unittest
from pathlib import Path

from art.harness import machine
from art.harness.process import Unavailable
from testing.programs import BUILD, JAVA_HOME, TIMEOUT, ScratchCase

HERE = Path(__file__).resolve().parent
R8_JAR = os.environ.get("R8_JAR")
needs_r8 = unittest.skipUnless(R8_JAR, "R8_JAR does not name Google's compiler")


def attempt(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8",
                          timeout=TIMEOUT, check=False, **options)


def output_of(*command, **options):
    result = attempt(*command, **options)
    if result.returncode != 0:
        raise AssertionError(f"{command[0]} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def installed(find, *arguments):
    try:
        return find(*arguments)
    except Unavailable as error:
        raise unittest.SkipTest(str(error)) from None


def java(*arguments):
    return output_of("java", *machine.QUICK_JVM, "-Dfile.encoding=UTF-8", *arguments)


def google_retrace(pairs):
    """For each mapping and trace, given by their paths, what Google's retrace prints."""
    java("-cp", R8_JAR, HERE / "RetraceAll.java", *(path for pair in pairs for path in pair))
    return [Path(f"{trace}.out").read_text(encoding="utf-8") for _, trace in pairs]


class RetraceCase(ScratchCase):
    maxDiff = 4000

    def run_retrace(self, *arguments, **options):
        return attempt(BUILD / "bin" / "dexlab", "retrace", *arguments, **options)

    def retrace(self, mapping_path, trace):
        result = self.run_retrace(mapping_path, input=trace)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def shrink(self, rules, *arguments, api=24, output="out"):
        Path("out").mkdir(exist_ok=True)
        return output_of(BUILD / "bin" / "dexlab-r8", "--min-api", api, "--lib", JAVA_HOME,
                         "--pg-conf", self.write("rules.pro", rules), "--output", output,
                         *arguments)

    def run_on_art(self, main, *class_path):
        files = class_path or sorted(Path("out").glob("*.dex"))
        return output_of(installed(machine.art, "artrun"), "-cp", ":".join(map(str, files)), main)
