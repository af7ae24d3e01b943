"""What the shrinker tells its user."""

import subprocess
from pathlib import Path

from compiler.shrink.case import MAIN, QUIET, FixtureCase
from testing.programs import BUILD


class Messages(FixtureCase):
    def test_the_shortest_chain_ends_at_the_rule(self):
        rules = QUIET + MAIN + "-dontoptimize\n-whyareyoukeeping class lib.Square { int area(); }"
        chain = self.shrink(rules).stdout
        self.assertIn(
            "int lib.Square.area()\n"
            "|- is a target of calls to:\n"
            "|  int lib.Shape.area() (on an instance of lib.Square)\n"
            "|- is called from:\n"
            "|  void app.Main.main(java.lang.String[])\n"
            "|- is kept by the rule at app.pro:2:1:\n"
            f"|  {MAIN}",
            chain,
        )
        direct = self.shrink(rules + "\n-keep class lib.Square { int area(); }").stdout
        self.assertIn("int lib.Square.area()\n|- is kept by the rule at app.pro:5:1:\n", direct)

    def test_a_chain_names_the_condition_of_its_rule(self):
        rules = MAIN + "-if class lib.Square -keep class lib.PluginOne\n"
        chain = self.shrink(rules + "-whyareyoukeeping class lib.PluginOne").stdout
        self.assertRegex(chain, r"(?s)\|  lib\.Square\n.*rule at app.pro:2:1")

    def test_nothing_keeps_a_dead_class(self):
        said = self.shrink(MAIN + "-whyareyoukeeping class lib.PluginOne").stdout
        self.assertEqual(said, "Nothing is keeping lib.PluginOne\n")

    def test_what_was_inlined_still_has_its_chain(self):
        said = self.shrink(MAIN + "-whyareyoukeeping class app.Main { int twice(int); }").stdout
        self.assertIn("has inlined, merged or removed int app.Main.twice(int)\n|- is called", said)

    def test_rules_that_keep_nothing_give_a_warning(self):
        self.assertIn("the output has no code", self.shrink("-keep class app.Mian").stderr)

    def test_a_missing_library_is_one_error(self):
        command = [BUILD / "bin" / "dexlab-r8", "--pg-conf", self.write("app.pro", MAIN + QUIET)]
        command += ["--output", "out.zip", self.jar("app.jar", "")]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.stderr.count("Missing class"), 1)
        self.assertIn("with --lib", result.stderr)

    def test_checkdiscard_fails_with_the_chain(self):
        result = self.run_shrinker(MAIN + "-dontoptimize -checkdiscard class lib.Square")
        self.assertEqual(result.returncode, 1)
        self.assertIn("item lib.Square was not discarded", result.stderr)
        self.assertIn("lib.Square\n|- is instantiated in:", result.stdout)
        self.shrink(MAIN + "-checkdiscard class app.Main { void neverCalled(); int twice(int); }")

    def test_usage_lists_what_is_gone(self):
        self.shrink(MAIN + "-dontoptimize -printusage usage.txt")
        usage = Path("usage.txt").read_text()
        self.assertIn("    static void neverCalled()\n", usage)
        self.assertIn("\nlib.PluginOne\n", usage)
        self.assertNotIn("twice", usage)

    def test_a_missing_class_comes_with_the_rule_that_silences_it(self):
        said = self.refusal(MAIN, pattern="app")
        self.assertRegex(said, r"Missing class lib\.Square \(referenced from: app\.Main\)")
        self.assertIn("-dontwarn lib.Square", said)
        for rule in ("-dontwarn lib.*", "-dontwarn app.Main"):
            self.assertEqual(self.shrink(MAIN + QUIET + rule, pattern="app").stderr, "")
        self.assertIn(
            "warning: Missing", self.shrink(MAIN + "-ignorewarnings", pattern="app").stderr
        )

    def test_the_rules_in_warnings_of_reflection_silence_them(self):
        warnings = self.shrink(MAIN).stderr.splitlines()
        rules = [line.partition("add the rule: ")[2] for line in warnings]
        expected = [
            "-keep class lib.Plugin** { <init>(); }",
            "-keepclassmembers class app.Main$Settings { <fields>; }",
        ]
        self.assertEqual(rules, expected)
        self.assertEqual(self.shrink(MAIN + "\n".join(rules)).stderr, "")

    def test_an_unknown_pass_is_refused(self):
        self.assertIn("no pass 'inlining'", self.refusal(MAIN, "--disable-pass", "inlining"))

    def test_a_pass_can_be_left_out_for_one_method(self):
        self.shrink(MAIN + "-dontobfuscate", "--disable-pass", "inline=app.Main.twice")
        self.assertIn("twice", self.dump())
        self.assertNotIn("Neighbour", self.dump())
