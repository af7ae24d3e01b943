"""AGP's own dexing classes, of each version in AGP_JARS, with dexlab and D8 behind them."""

import hashlib
import json
import os
import re
import shutil
import signal
import tempfile
from pathlib import Path

from jvm_case import (
    APP,
    JAR,
    LIBRARY,
    OWN_MARKER,
    PRINTED,
    JvmCase,
    agp,
    art,
    available,
    child_of,
    files_in,
    javac,
    machine,
)
from testing.class_files import ClassFile
from testing.programs import zip_of

NOTICE = "Google's D8 is used"
D8_MARKER = b"~~D8{"


class WithAgp(JvmCase):
    @classmethod
    def setUpClass(cls):
        cls.versions = available(agp.versions)
        available(machine.r8_jar)
        cls.platform = available(machine.android_jar)
        cls.scratch = Path(
            cls.enterClassContext(tempfile.TemporaryDirectory(prefix="dexlab-test-"))
        )
        javac(cls.scratch / "classes", APP, javac(cls.scratch / "library", LIBRARY))

    def setUp(self):
        super().setUp()
        self.classes, self.library = self.folder / "classes", self.folder / "library.jar"
        self.write(self.library, zip_of(files_in(self.scratch / "library")))
        shutil.copytree(self.scratch / "classes", self.classes)
        self.settings = {"min_api": 21, "debug": True, "desugar": True, "library": [self.platform]}

    def driver(self, version=None, jar=JAR, **options):
        return agp.Driver(version or self.versions[-1], self.scratch, jar, **options)

    def empty(self, name: str) -> Path:
        shutil.rmtree(self.folder / name, ignore_errors=True)
        (self.folder / name).mkdir(parents=True)
        return self.folder / name

    def dex_classes(self, name="dex", **more) -> dict:
        (self.folder / name).mkdir(exist_ok=True)
        return {
            **self.settings,
            "input": self.classes,
            "per_class": True,
            "output": self.folder / name,
            "globals": self.folder / name,
            "class_path": [self.classes, self.library],
            **more,
        }

    def dex_library(self, **more) -> dict:
        return {
            **self.settings,
            "input": self.library,
            "output": self.folder / "library-dex.jar",
            **more,
        }

    def merge(self, **more) -> dict:
        inputs = [self.folder / "dex", self.folder / "library-dex.jar"]
        return {
            **self.settings,
            "merge": True,
            "inputs": inputs,
            "output": self.empty("merged"),
            "globals": sorted(self.folder.glob("dex/**/*.globals")),
            **more,
        }

    def merged(self) -> bytes:
        return Path("merged/classes.dex").read_bytes()

    def warnings(self, *outcomes) -> list[str]:
        return [text for outcome in outcomes for text in outcome.messages if "kind=WARNING" in text]

    def rebuild(self, driver, edges, edited: str, **more):
        """As AGP does: the edited class, and all that depend on it, lose their outputs first."""
        stale = {self.classes / edited}
        while dependents := {a for a, b in edges if b in stale} - stale:
            stale |= dependents
        for file in stale:
            for suffix in (".dex", ".globals"):
                ("dex" / file.relative_to(self.classes)).with_suffix(suffix).unlink(missing_ok=True)
        return driver.run(self.dex_classes(only=sorted(stale), **more))

    def test_full_incremental_and_merging_builds_run_on_art(self):
        self.assertGreaterEqual(len(self.versions), 3)
        edit = {
            "app/Polite.java": """package app; public interface Polite {
            default String end() { return mark() + " "; } default String mark() { return "?"; } }"""
        }
        for version, isolated in [
            *((version, False) for version in self.versions),
            (self.versions[-1], True),
        ]:
            with self.subTest(version.name, isolated=isolated), self.driver(
                version, isolates_r8=isolated
            ) as driver:
                shutil.copytree(self.scratch / "classes", self.classes, dirs_exist_ok=True)
                self.empty("dex")
                full = driver.run(self.dex_classes(), self.dex_library())
                self.assertEqual(self.warnings(full, driver.run(self.merge())), [])
                self.assertIn("app/Point.globals", files_in(Path("dex")))
                self.assertIn((self.classes / "app/Main.class", self.library), full.edges)
                self.assertNotIn(self.platform, [dependency for _, dependency in full.edges])
                self.assertTrue(OWN_MARKER in self.merged() and D8_MARKER not in self.merged())
                self.assertRegex(self.merged(), rb'~~~\{.*"Lapp/Main;":"[0-9a-f]+"')
                self.assert_runs(Path("merged"))

                javac(self.classes, edit)
                self.rebuild(driver, full.edges, "app/Polite.class")
                driver.run(self.dex_classes(self.empty("again").name), self.merge())
                self.assertEqual(files_in(Path("dex")), files_in(Path("again")))
                self.assert_runs(Path("merged"), PRINTED.replace("!", "?"))

    def test_without_a_class_path_a_class_alone_compiles_as_in_a_full_build(self):
        self.settings["min_api"] = 24
        with self.driver() as driver:
            full = driver.run(self.dex_classes(class_path=[]), self.dex_library())
            expected = files_in(Path("dex"))
            for edited in ("app/Main.class", "app/Main$Inner.class"):
                again = self.rebuild(driver, full.edges, edited, class_path=[])
                self.assertEqual(files_in(Path("dex")), expected)
                self.assertLessEqual(again.edges, full.edges)
            self.assertTrue(
                all(file.is_relative_to(self.classes) for edge in full.edges for file in edge)
            )
            driver.run(self.merge())
        self.assert_runs(Path("merged"))

    def test_d8_can_take_over_an_incremental_step(self):
        with self.driver() as driver:
            self.settings["min_api"] = 24
            full = driver.run(self.dex_classes(class_path=[]), self.dex_library())
            # The platform has no database of API levels, so this step is D8's.
            self.rebuild(driver, full.edges, "app/Main$Inner.class", class_path=[], api_levels=True)
            self.assertIn(D8_MARKER, Path("dex/app/Main$Inner.dex").read_bytes())
            driver.run(self.merge())
        self.assert_runs(Path("merged"))

    def test_either_compiler_merges_what_the_other_made(self):
        with self.driver() as dexlab, self.driver(jar=None) as d8:
            for debug in (True, False):
                self.settings["debug"] = debug
                for of_classes, of_library, merger in (
                    (d8, dexlab, dexlab),
                    (dexlab, d8, dexlab),
                    (dexlab, d8, d8),
                ):
                    self.empty("dex")
                    of_classes.run(self.dex_classes())
                    of_library.run(self.dex_library())
                    self.assertEqual(self.warnings(merger.run(self.merge())), [])
                    self.assertIn(D8_MARKER, self.merged())
                    self.assert_runs(Path("merged"))

    def test_global_classes_may_be_dropped_or_merged_apart(self):
        with self.driver() as driver:
            driver.run(self.dex_classes(), self.dex_library())
            driver.run(self.merge(inputs=[]))
            self.assertIn(b"RecordTag;", self.merged())
            self.empty("dex")
            driver.run(self.dex_classes(drops_globals=True))
            self.assertEqual(self.warnings(driver.run(self.merge(globals=[]))), [])
        self.assert_runs(Path("merged"))

    def test_legacy_multidex_is_merged_by_d8_which_is_said_once(self):
        self.settings["min_api"] = 19
        rules = self.folder / self.write("rules.txt", "-keep class app.Main")
        with self.driver() as driver:
            outcomes = [driver.run(self.dex_classes(), self.dex_library())]
            outcomes += [driver.run(self.merge(main_dex_rules=rules)) for _ in range(2)]
        self.assertEqual(len([text for text in self.warnings(*outcomes) if NOTICE in text]), 1)
        self.assertIn(OWN_MARKER, Path("dex/app/Main.dex").read_bytes())
        self.assert_runs(Path("merged"))

    def test_errors_are_those_that_agp_gives_with_d8(self):
        wide = [ClassFile(f"Wide{i}") for i in range(2)]
        for cls in wide:
            for number in range(33000):
                cls.method(f"m{number}", code=None, access=0x101)
        self.write("wide.jar", zip_of({f"{cls.name}.class": cls for cls in wide}))
        # Of several duplicates, D8 names whichever its threads find first.
        self.write("one.jar", zip_of({"Twice.class": ClassFile("Twice")}))
        handles = javac(
            self.folder / "handles",
            {
                "H.java": """class H {
            void f(java.lang.invoke.MethodHandle handle) throws Throwable { handle.invoke(); } }"""
            },
        )
        dex = self.folder / "dex"
        with self.driver() as dexlab, self.driver(jar=None) as d8:
            dexlab.run(
                self.dex_library(input=self.folder / "one.jar", output=self.empty("dex")),
                self.dex_library(input=self.folder / "wide.jar", min_api=19),
            )
            for hint, job in {
                "#duplicate_classes": self.merge(
                    inputs=[dex, shutil.copytree(dex, self.folder / "copy")]
                ),
                "cannot exceed 64K": self.merge(
                    inputs=[self.folder / "library-dex.jar"], min_api=19
                ),
                "Please enable desugaring": self.dex_library(
                    desugar=False, output=self.empty("out")
                ),
                "Increase the minSdkVersion to 26": self.dex_library(
                    input=handles, output=self.empty("out")
                ),
            }.items():
                with self.subTest(hint):
                    outcome, expected = dexlab.attempt(job), d8.attempt(job)
                    self.assertIn(hint, outcome.failures[0])
                    self.assertEqual(
                        (outcome.failures, outcome.messages), (expected.failures, expected.messages)
                    )

    def test_debug_builds_have_assertions(self):
        javac(
            self.empty("classes"),
            {
                "app/Main.java": """package app; public class Main {
            public static void main(String[] a) {
              boolean on = false; assert on = true; System.out.println(on); } }"""
            },
        )
        with self.driver() as driver:
            for debug in (True, False):
                self.settings["debug"] = debug
                outcomes = [
                    driver.run(self.dex_classes(), self.dex_library()),
                    driver.run(self.merge()),
                ]
                self.assertEqual(self.warnings(*outcomes), [])
                self.assert_runs(Path("merged"), f"{debug}\n".lower())

    def test_api_levels_come_from_the_sdk_or_else_d8_is_used(self):
        self.platform = Path(shutil.copy(self.platform, self.empty("sdk") / "android.jar"))
        self.settings.update(library=[self.platform], api_levels=True)
        javac(self.empty("classes"), {"A.java": "class A { int f() { return Long.bitCount(1); } }"})
        with self.driver() as driver:
            (notice,) = self.warnings(driver.run(self.dex_classes()))
            self.assertIn("api-versions.xml", notice)
            self.write(
                "sdk/data/api-versions.xml",
                """<api version="2"><class name="java/lang/Long" since="1">
                <method name="bitCount(J)I" since="23"/></class></api>""",
            )
            self.assertEqual(self.warnings(driver.run(self.dex_classes())), [])
        self.assertIn(b"-outline$0", Path("dex/A.dex").read_bytes())

    def test_core_library_desugaring(self):
        configurations = available(lambda: machine.shared_data("d8/desugared-library"))
        self.settings["library"] = [agp.java_library(self.folder)]
        self.settings["core_library"] = configurations / "desugar_jdk_libs.json"
        javac(
            self.empty("classes"),
            {"A.java": "class A { Object f() { return java.time.Duration.ZERO; } }"},
        )
        with self.driver() as driver:
            outcomes = [
                driver.run(self.dex_classes(), self.dex_library()),
                driver.run(self.merge()),
            ]
        self.assertEqual(self.warnings(*outcomes), [])
        self.assertTrue(b"Lj$/time/Duration;" in self.merged() and D8_MARKER not in self.merged())

    def test_a_release_merge_takes_a_startup_profile_and_describes_its_output(self):
        self.settings["debug"] = False
        profile, metadata = (
            self.folder / self.write("profile.txt", "Lapp/Main;\n"),
            self.folder / "d8.json",
        )
        with self.driver() as driver:
            driver.run(self.dex_classes(), self.dex_library())
            outcome = driver.run(self.merge(startup_profile=profile, metadata=metadata))
        self.assertEqual(self.warnings(outcome), [])
        first = re.findall(r"Class descriptor *: '(.*)'", art.dump([Path("merged/classes.dex")]))
        self.assertTrue("Lapp/Main;" in first and "Lapp/Point;" not in first)
        self.assertEqual(
            json.loads(metadata.read_text())["dexFiles"][0]["checksum"],
            hashlib.sha256(self.merged()).hexdigest(),
        )
        self.assert_runs(Path("merged"))

    def test_a_killed_compiler_does_not_disturb_the_build(self):
        with self.driver() as driver:
            driver.run(self.dex_classes(), self.dex_library())
            os.kill(child_of(driver.process.pid), signal.SIGKILL)
            self.assertEqual(self.warnings(driver.run(self.merge())), [])
        self.assertNotIn(D8_MARKER, self.merged())
        self.assert_runs(Path("merged"))
