"""What dexlab-d8 refuses or warns of around --desugared-lib."""

import json
import subprocess
import zipfile
from pathlib import Path

import miniature
from art.harness import machine
from testing.programs import BUILD, SHARED_DATA, TIMEOUT, ScratchCase, zip_of

HUMAN = (miniature.SOURCES / "human.json").read_text()
MACHINE = (miniature.SOURCES / "machine.json").read_text()
LEGACY = (miniature.SOURCES / "legacy.json").read_text()
IDENTIFIER = "dexlab.test:miniature:2.0.0"


class Case(ScratchCase):
    api = 21

    def run_d8(self, *arguments):
        command = [BUILD / "bin" / "dexlab-d8", "--min-api", self.api, *arguments]
        return subprocess.run(
            list(map(str, command)), capture_output=True, text=True, timeout=TIMEOUT, check=False
        )

    def compile(self, configuration, *arguments, source="Main$Counter", output="out"):
        """`configuration` is its content, or None."""
        classes = miniature.classes()
        flags = ["--lib", machine.jdk(), "--lib", classes / "library", "--output", output]
        if configuration is not None:
            flags += ["--desugared-lib", self.write("given.json", configuration)]
        source = classes / "app" / "app" / f"{source}.class"
        return self.run_d8(*flags, "--classpath", classes / "app", *arguments, source)

    def dex(self, configuration):
        result = self.compile(configuration)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return Path("out/classes.dex").read_bytes()

    def expect_error(self, result, *parts):
        self.assertEqual(result.returncode, 1, result.stderr)
        for part in parts:
            self.assertIn(part, result.stderr)


class Configurations(Case):
    def test_the_file_may_be_saved_in_any_usual_way(self):
        expected = self.dex(HUMAN)
        self.assertIn(b"Lj$/time/Ticker$-CC;", expected)
        for name, content in {
            "one line": json.dumps(json.loads(HUMAN)),
            "sorted": json.dumps(json.loads(HUMAN), sort_keys=True, indent="\t"),
            "mark and CRLF": "\ufeff" + HUMAN.replace("\n", "\r\n"),
            "comment": "// Ours.\n" + HUMAN,
            "no space after commas": HUMAN.replace("Stamp, long", "Stamp,long"),
            "Google's jar": zip_of({"META-INF/desugar/d8/desugar.json": HUMAN}),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.dex(content), expected)

    def test_dump_and_build_metadata_have_it(self):
        result = self.compile(zip_of({"META-INF/desugar/d8/desugar.json": HUMAN}),
                              "--dumpinputtofile", "dump.zip", "--build-metadata-output", "b.json")
        self.assertEqual(result.returncode, 0, result.stderr)
        with zipfile.ZipFile("dump.zip") as dump:
            self.assertEqual(dump.read("desugared-library.json").decode(), HUMAN)
        options = json.loads(Path("b.json").read_text())["options"]
        self.assertEqual(options["libraryDesugaring"], {"identifier": IDENTIFIER})

    def test_a_platform_build_cannot_have_one(self):
        self.expect_error(self.compile(HUMAN, "--android-platform-build"), "used together")

    def test_damage_is_refused_by_name(self):
        for content, *parts in [
            (HUMAN[:900], "given.json:23:", "not JSON"),
            ("", "given.json:1:", "not JSON"),
            ("[]", "has an array where an object belongs"),
            ("[" * 100_000, "nested too deeply"),
            (HUMAN.encode("utf-16"), "UTF-16"),
            (zip_of({"a.class": ""}), "has no META-INF/desugar/d8/desugar.json"),
            (HUMAN.replace("101", "102"), "given.json:3:", '"configuration_format_version" is 102'),
            (MACHINE.replace("200", "201"), "is 201"),
            (LEGACY.replace(": 5,", ": 6,"), "is 6"),
            (HUMAN.replace('"identifier"', '"name"'), 'the key "name" is not known'),
            (HUMAN.replace("custom_conversion", "novel"), 'the key "novel" is not known'),
            (HUMAN.replace('"rewrite_prefix": {"app.', '"novel": {"app.'), '"novel" is not known'),
            (HUMAN.replace("emulatedMethods", "novel"), 'the key "novel" is not known'),
            (MACHINE.replace("rewrite_type", "rewrite_prefix"), '"rewrite_prefix" is not known'),
            (LEGACY.replace('"program_flags": [],', ""), 'the key "program_flags" is missing'),
            (HUMAN.replace(": 23", ': "old"'), "has 'old' where a whole number belongs"),
            (HUMAN.replace('["phone.time.Unit"]', "{}"), '"wrapper_conversion" has an object'),
            (HUMAN.replace("#age()", "#age("), "'phone.time.Span phone.util.Bag#age(' is not"),
            (HUMAN.replace('"j$.time."', '"j$;time."'), "'j$;time.' is not made of Java names"),
            (HUMAN.replace("-1, ", "5, "), "cannot convert the value at position 5"),
            (HUMAN.replace(":miniature", ':\\"'), '"identifier" must be plain ASCII'),
            (MACHINE.replace('"t$", ', '"u$", '), "does not say what 't$'"),
            (MACHINE.replace('"11"', '"12"'), "a kind of class, 12, that is not known"),
        ]:
            with self.subTest(parts):
                self.expect_error(self.compile(content), "given.json", *parts)
                self.assertFalse(Path("out/classes.dex").exists())

    def test_a_target_that_takes_other_values_is_refused(self):
        wrong = HUMAN.replace("labelOf(phone.util.Stamp, long)", "labelOf(phone.util.Stamp)")
        self.expect_error(self.compile(wrong, source="Main"), "takes or returns other values")

    def test_a_class_that_was_desugared_before_is_refused(self):
        text = """class Z implements phone.util.Bag {
          public int size() { return 0; }
          static void f(phone.time.Span span) {}
          static void f(j$.time.Span span) {}
        }"""
        classes = miniature.classes()
        built = miniature.javac(
            {"Z.java": text}, self.folder / "z", classes / "whole", classes / "runtime"
        )
        self.expect_error(self.run_d8(*miniature.flags(), built), "Z.f(j$.time.Span) twice")

    def test_flags_that_contradict_it_are_refused(self):
        self.expect_error(self.compile(HUMAN, "--no-desugaring"), "cannot be used together")
        self.expect_error(self.compile(HUMAN, "--desugared-lib", "other"), "given twice")

    def test_no_output_replaces_it(self):
        jar = self.write("desugar.jar", zip_of({"META-INF/desugar/d8/desugar.json": HUMAN}))
        before = Path(jar).read_bytes()
        self.expect_error(self.compile(None, "--desugared-lib", jar, output=jar), jar)
        self.assertEqual(Path(jar).read_bytes(), before)

    def test_googles_configurations_are_read_at_every_level(self):
        files = sorted((SHARED_DATA / "d8" / "desugared-library").glob("*.json"))
        if not files:
            self.skipTest("the shared test data is absent")
        source = miniature.classes() / "whole" / "phone" / "time" / "Span.class"
        for file in files:
            for api in (15, 21, 24, 26, 30, 33, 36):
                with self.subTest(file=file.name, api=api):
                    result = subprocess.run(
                        [BUILD / "bin" / "dexlab-d8", "--min-api", str(api), "--lib", machine.jdk(),
                         "--desugared-lib", file, source],
                        capture_output=True, text=True, timeout=TIMEOUT, check=False,
                    )
                    self.assertEqual((result.returncode, result.stderr), (0, ""))


class Libraries(Case):
    def with_library(self, *library, source="Main$Counter"):
        flags = [argument for path in library for argument in ("--lib", path)]
        source = miniature.classes() / "app" / "app" / f"{source}.class"
        return self.run_d8(*flags, "--desugared-lib", miniature.SOURCES / "human.json", source)

    def test_one_without_the_emulated_methods_is_refused(self):
        self.expect_error(self.with_library(machine.jdk()), "lacks phone.util.Bag", "API 34")
        old = self.with_library(machine.jdk(), miniature.classes() / "old")
        self.expect_error(old, "phone.util.Bag lacks the methods", "API 34")

    def test_the_emulated_interfaces_may_not_be_among_the_inputs(self):
        result = self.run_d8(*miniature.flags(), miniature.classes() / "whole")
        self.expect_error(result, "Bag.class: with --desugared-lib, only --lib may define", "L8")

    def test_a_complete_one_gives_no_warning(self):
        result = self.run_d8(*miniature.flags(), miniature.classes() / "app")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_an_old_one_gets_a_warning(self):
        result = self.with_library(miniature.classes() / "library")
        self.assertEqual(result.returncode, 0)
        self.assertIn("missing or older than this configuration needs", result.stderr)

    def test_a_missing_class_that_may_inherit_an_emulated_method_gets_a_warning(self):
        result = self.with_library(machine.jdk(), miniature.classes() / "library", source="Main")
        self.assertIn("app.Bags$Plain was not found. It is needed for core lib", result.stderr)

    def test_a_call_that_cannot_be_converted_gets_a_warning(self):
        text = "class Z { static void f() { phone.os.Alarm.setZone(null); } }"
        built = miniature.javac({"Z.java": text}, self.folder / "z", miniature.classes() / "whole")
        result = self.run_d8(*miniature.flags(), built)
        self.assertEqual(result.returncode, 0)
        self.assertIn("Z.f(): its call of phone.os.Alarm.setZone(phone.time.Zone) will fail",
                      result.stderr)


class Merges(Case):
    def part(self, configuration, source, output):
        result = self.compile(configuration, "--intermediate", source=source, output=output)
        self.assertEqual(result.returncode, 0, result.stderr)
        return output

    def merged_marker(self, *arguments):
        result = self.run_d8("--output", "merged", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        dex = Path("merged/classes.dex").read_bytes()
        return json.loads(dex.partition(b"~~dexlab")[2].partition(b"\0")[0])

    def test_the_marker_names_the_configuration_through_a_merge(self):
        parts = self.part(HUMAN, "Main$Same", "a"), self.part(MACHINE, "Main$Later", "b")
        self.assertEqual(self.merged_marker(*parts)["desugared-library-identifiers"], [IDENTIFIER])

    def test_the_marker_claims_nothing_for_code_that_was_not_desugared(self):
        flag = ["--desugared-lib", miniature.SOURCES / "human.json"]
        marker = self.merged_marker(*flag, self.part(None, "Main$Same", "a"))
        self.assertNotIn("desugared-library-identifiers", marker)

    def test_parts_for_different_levels_are_refused(self):
        first = self.part(HUMAN, "Main$Same", "a")
        self.api = 24
        mixed = self.run_d8(first, self.part(HUMAN, "Main$Later", "b"))
        self.expect_error(mixed, "a/classes.dex is compiled for API 21, but b/classes.dex for 24")
        raised = self.run_d8(first)
        self.assertEqual(raised.returncode, 0)
        self.assertIn("needs the desugared library of that level and not of 24", raised.stderr)

    def test_mixed_configurations_are_refused(self):
        first = self.part(HUMAN, "Main$Same", "a")
        other = self.run_d8(first, self.part(LEGACY, "Main$Later", "b"))
        self.expect_error(other, "a/classes.dex", IDENTIFIER, "dexlab.test:miniature:1.1.0")
        none = self.run_d8(first, self.part(None, "Main$Later", "c"))
        self.expect_error(none, "c/classes.dex without a desugared library")
        self.expect_error(self.compile(None, first), "Main$Counter.class is compiled without")
        asked = self.run_d8("--desugared-lib", miniature.SOURCES / "legacy.json", first)
        self.expect_error(asked, IDENTIFIER, "--desugared-lib gives dexlab.test:miniature:1.1.0")
