"""Programs on ART with Google's own runtime, which docs/testing.md says how to supply."""

import gzip
import itertools
import os
import unittest
from pathlib import Path

import miniature
from art.harness import art, layouts, machine
from art.harness.compilers import WarmD8
from art.harness.process import Unavailable, run
from testing.programs import ScratchCase

PROGRAMS = Path(__file__).resolve().parent / "programs"
# The other two have too little of the library for these programs.
CONFIGURATIONS = ("desugar_jdk_libs", "desugar_jdk_libs_nio")


class WithGooglesRuntime(ScratchCase):
    def setUp(self):
        super().setUp()
        try:
            machine.art("artrun")
            if not os.environ.get("DESUGARED_RUNTIMES"):
                raise Unavailable("DESUGARED_RUNTIMES is not set")
        except Unavailable as reason:
            raise unittest.SkipTest(str(reason)) from reason
        self.runtimes = Path(os.environ["DESUGARED_RUNTIMES"])

    def expect_as_on_the_jvm(self, program, ways, d8=None, more=()):
        sources = {file.name: file.read_text() for file in (PROGRAMS / program).glob("*.java")}
        built = miniature.javac(sources, self.folder / "classes")
        expected = run(machine.jdk() / "bin" / "java", "-cp", built, f"{program}.Main")
        for name, api, layout in itertools.product(CONFIGURATIONS, (21, 24), ways):
            with self.subTest(configuration=name, api=api, layout=layout):
                folder = self.folder / f"{name}-{api}-{layout}"
                folder.mkdir()
                flags = ["--lib", machine.jdk(), "--desugared-lib", self.runtimes / f"{name}.json"]
                mode = "--release" if layout == "batch" else "--debug"
                build = layouts.Build(
                    miniature.COMPILER, d8, layouts.class_files(built), [mode, "--min-api", api],
                    [*flags, *more], folder,
                )
                layouts.LAYOUTS[layout](build)
                files = [*art.dex_files(build.output), self.runtimes / f"{name}-{api}.zip"]
                self.assertEqual(art.execute(files, f"{program}.Main", cpu_seconds=60), expected)

    def test_in_a_batch_and_class_by_class(self):
        self.expect_as_on_the_jvm("jdk", ("batch", "separate"))

    def test_half_compiled_by_d8(self):
        try:
            d8 = WarmD8(machine.r8_jar())
        except Unavailable as reason:
            raise unittest.SkipTest(str(reason)) from reason
        self.expect_as_on_the_jvm("jdk", ("even-d8", "odd-d8"), d8)

    def test_with_the_sdks_api_levels(self):
        try:
            packed = machine.shared_data("android/sdk/api-versions.xml.gz")
        except Unavailable as reason:
            raise unittest.SkipTest(str(reason)) from reason
        levels = self.write("api-versions.xml", gzip.decompress(packed.read_bytes()))
        self.expect_as_on_the_jvm("jdk", ("batch",), more=["--api-database", levels])

    def test_what_d8_gets_wrong(self):
        self.expect_as_on_the_jvm("beyond", ("batch",))
