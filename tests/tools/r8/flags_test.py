"""The flags of dexlab-r8, and the reports that flags and rules ask for."""

import json
import re
from pathlib import Path

from case import ShrinkerCase, entries_of
from tools.d8.dex_files import Dex

KEEP_A = "-keep class p.A { *; }\n"


class Flags(ShrinkerCase):
    def marker(self, *flags) -> dict:
        dex = Dex(self.shrink(self.jar("p/A"), *self.rules(KEEP_A), *flags)["classes.dex"])
        (text,) = (text for text in dex.strings() if text.startswith("~~dexlab"))
        return json.loads(text.removeprefix("~~dexlab"))

    def test_version(self):
        self.assertRegex(self.succeed("--version").stdout, r"\Adexlab-r8 \d+\.\d+\.\d+\n\Z")

    def test_every_flag_in_the_help_is_accepted(self):
        flags = set(re.findall(r"--[a-z-]+", self.succeed("--help").stdout))
        self.assertGreater(len(flags), 35)
        for flag in flags:
            self.assertNotRegex(self.run_shrinker(flag).stderr, "unknown flag|is a flag of")

    def test_the_default_is_a_release_build_in_full_mode(self):
        for flags, modes in [([], ("release", "full")), (["--dex"], ("release", "full")),
                             (["--debug", "--pg-compat"], ("debug", "compatibility"))]:
            marker = self.marker(*flags)
            self.assertEqual((marker["compilation-mode"], marker["r8-mode"]), modes)

    def test_what_is_lacking_is_refused_by_name(self):
        jar = self.jar("p/A")
        for flag in ["--feature", "--isolated-splits", "--android-resources", "--classfile"]:
            self.refuse([jar, flag, "a", "b"], f"{flag} is a flag of R8 that dexlab-r8 does not")
        self.refuse([jar, "--intermediate"], "--intermediate is a flag of dexlab-d8")
        self.refuse([jar, "--pg-conf"], "--pg-conf needs a value")
        self.refuse([], "there is no input")
        self.refuse(self.rules(KEEP_A), "there is no input, and the rules have no -injars")
        self.refuse([jar, "--pg-conf", "absent.pro"], "absent.pro: cannot open")

    def test_dex_input_is_refused(self):
        self.shrink(self.jar("p/A"), *self.rules(KEEP_A))
        self.refuse(["out.zip", "--output", "again.zip"], "out.zip!classes.dex: DEX input is not")

    def test_flags_turn_off_shrinking_and_renaming(self):
        job = [self.jar("p/Kept", "p/Unused"), *self.rules("-keep,allowobfuscation class p.Kept")]
        (renamed,) = self.classes(*job)
        self.assertNotIn("Kept", renamed)
        for flag in ("--no-minification", "--debug"):
            self.assertEqual(self.classes(*job, flag), ["p/Kept"])
        self.assertEqual(len(self.classes(*job, "--no-tree-shaking")), 2)

    def test_build_metadata_has_the_options_of_shrinking(self):
        self.shrink(self.jar("p/A"), *self.rules(KEEP_A + "-keepattributes Signature"),
                    "--no-minification", "--build-metadata-output", "r8.json")
        options = json.loads(Path("r8.json").read_text())["options"]
        self.assertEqual((options["isShrinkingEnabled"], options["isObfuscationEnabled"]),
                         (True, False))
        self.assertEqual([name for name, kept in options["keepAttributes"].items() if kept],
                         ["isSignatureKept"])

    def test_a_dump_gives_the_same_output(self):
        library = self.jar("q/B", "q/Gone", path="lib.jar", files={
            "META-INF/proguard/q.pro": "-keep class q.B",
            "META-INF/services/java.lang.Runnable": "x.Second", "q/data.txt": "data"})
        app = self.jar("p/A", files={"META-INF/services/java.lang.Runnable": "x.First"})
        self.write("more.pro", KEEP_A + "-dontwarn x.*")
        # A library that is not the JDK keeps the dump small.
        common = ["--min-api", "24", "--lib", self.jar("java/lang/Runnable", path="rt.jar")]
        self.succeed(app, library, *self.rules("-include more.pro\n-dontwarn java.**"),
                     "--pg-compat", "--output", "first.zip", "--dumpinputtofile", "dump.zip",
                     common=common)
        dump = entries_of(Path("dump.zip").read_bytes())
        self.assertLessEqual({"tool=R8", "force-proguard-compatibility=true", "tree-shaking=true"},
                             set(dump["build.properties"].decode().splitlines()))
        again = self.shrink(self.write("dump/program.jar", dump["program.jar"]), "--pg-compat",
                            *self.rules(dump["proguard.config"], "dump/proguard.config"),
                            common=common)
        first = entries_of(Path("first.zip").read_bytes())
        del first["META-INF/proguard/q.pro"]
        self.assertEqual(again, first)


class Reports(ShrinkerCase):
    PRINTS = ["-printseeds", "-printusage", "-printmapping", "-printconfiguration"]

    def job(self, more: str, path: str = "app.pro") -> list:
        return [self.jar("p/A", "p/Unused"), *self.rules(KEEP_A + more, path)]

    def test_rules_name_files_beside_themselves_and_replace_earlier_reports(self):
        prints = "\n".join(f"{option} {option[6:]}.txt" for option in self.PRINTS)
        for _ in range(2):
            self.shrink(*self.job(prints, "conf/app.pro"))
        self.assertEqual(Path("conf/seeds.txt").read_text(), "p.A\np.A: void f()\n")
        self.assertEqual(Path("conf/usage.txt").read_text(), "p.Unused\n")
        self.assertRegex(Path("conf/mapping.txt").read_text(), r"\A# compiler: ")
        self.assertIn(KEEP_A, Path("conf/configuration.txt").read_text())

    def test_without_a_file_a_report_is_printed(self):
        for option, text in zip(self.PRINTS, ["p.A: void f()", "p.Unused", "pg_map_id", KEEP_A]):
            self.assertIn(text, self.succeed(*self.job(option), "--output", "out.zip").stdout)

    def test_a_flag_and_a_rule_may_name_two_files_or_one(self):
        job = self.job("-printmapping a.map\n-printconfiguration ./a.conf")
        for name in ("a", "b"):
            self.shrink(*job, "--pg-map-output", f"{name}.map", "--pg-conf-output", f"{name}.conf")
        for kind in ("map", "conf"):
            self.assertEqual(Path(f"a.{kind}").read_text(), Path(f"b.{kind}").read_text())

    def test_no_output_replaces_a_file_that_was_read(self):
        self.write("more.pro", "")
        self.write("words.txt", "word\n")
        self.write("old.map", "# compiler: R8\n")
        reads = "-include more.pro\n-obfuscationdictionary words.txt\n-applymapping old.map\n"
        for path in ["app.pro", "more.pro", "words.txt", "old.map", "app.jar"]:
            for option in self.PRINTS:
                self.refuse([*self.job(f"{reads}{option} {path}"), "--output", "out.zip"],
                            f".*{path}: {option} would overwrite")
            for flag in ["--pg-conf-output", "--keep-report-output", "--pg-map-output"]:
                self.refuse([*self.job(reads), "--output", "out.zip", flag, path],
                            f"{path}: {flag} would overwrite")
        self.refuse([*self.job(""), "--output", "app.jar"], "app.jar: --output would overwrite")

    def test_no_report_replaces_a_file_of_another_kind(self):
        for text in ["-keep class p.B\n", "Buy milk\n", "name: value\n", "{}"]:
            self.write("notes.txt", text)
            for option in self.PRINTS:
                self.refuse([*self.job(f"{option} notes.txt"), "--output", "out.zip"],
                            f".*notes.txt: {option} would overwrite a file that is not")
