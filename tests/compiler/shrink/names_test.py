"""The names that the shrinker gives."""

from pathlib import Path

from compiler.shrink.case import MAIN, FixtureCase

PLAIN = MAIN + "-dontoptimize\n"


class Names(FixtureCase):
    def test_a_class_leaves_its_package_unless_its_neighbours_need_it(self):
        self.shrink(PLAIN)
        self.assertRegex(self.names()["lib.Square"], r"^[a-z]$")
        self.assertRegex(self.names()["app.Neighbour"], r"^app\.[a-z]$")

    def test_options_choose_the_package(self):
        for option, expected in [
            ("-repackageclasses x.y", r"^x\.y\.[a-z]$"),
            ("-flattenpackagehierarchy x", r"^x\.a\.[a-z]$"),
            ("-dontrepackage", r"^a\.[a-z]$"),
            ("-keeppackagenames lib", r"^lib\.[a-z]$"),
            ("-dontobfuscate", r"^lib\.Square$"),
        ]:
            with self.subTest(option):
                self.shrink(PLAIN + option)
                self.assertRegex(self.names()["lib.Square"], expected)

    def test_dictionaries_come_first(self):
        self.write("words.txt", "north\nsouth\n")
        self.shrink(
            PLAIN + "-classobfuscationdictionary words.txt -obfuscationdictionary words.txt"
        )
        self.assertEqual(
            {self.names()["lib.Shape"], self.names()["lib.Square"]}, {"north", "south"}
        )
        self.assertIn("int side -> north", Path("out.map").read_text())

    def test_a_mapping_is_applied_to_overrides_too(self):
        self.write("old.map", "lib.Shape -> z.Old:\n    int area() -> size\n")
        self.shrink(PLAIN + "-applymapping old.map")
        self.assertEqual(self.names()["lib.Shape"], "z.Old")
        self.assertRegex(Path("out.map").read_text(), r"int area\(\):\d+:\d+ -> size")

    def test_a_mapping_renames_the_class_path(self):
        self.write("old.map", "lib.Shape -> s:\n    int area() -> f\nlib.Square -> q:\n")
        flags = ["--classpath", self.jar("lib.jar", "lib")]
        self.shrink(MAIN + "-applymapping old.map", *flags, pattern="app")
        self.assertIn("Ls;.f:()I", self.dump())
        self.assertIn("Lq;.<init>", self.dump())

    def test_a_mapping_that_gives_two_members_one_name_is_refused(self):
        self.write("old.map", "app.Main$Settings -> s:\n    int depth -> a\n    int unused -> a\n")
        rules = PLAIN + "-applymapping old.map -keep,allowobfuscation class **Settings { *; }"
        self.assertIn("gives the name 'a' to both", self.refusal(rules))

    def test_class_strings_follow_their_classes_on_request(self):
        self.shrink(PLAIN)
        self.assertIn('"lib.Square"', self.dump())
        self.shrink(PLAIN + "-adaptclassstrings app.Neighbour")
        self.assertIn(f'"{self.names()["lib.Square"]}"', self.dump())
        self.assertNotIn('"lib.Square"', self.dump())

    def test_kept_methods_keep_their_parameter_names_on_request(self):
        self.shrink(PLAIN)
        self.assertNotIn("words", self.dump())
        self.shrink(PLAIN + "-keepparameternames")
        self.assertIn("words", self.dump())
        self.assertNotIn("number", self.dump())

    def test_only_compatibility_mode_keeps_the_attributes_of_unkept_classes(self):
        rules = PLAIN + "-keepattributes InnerClasses,EnclosingMethod"
        self.shrink(rules)
        self.assertNotIn("$", self.names()["app.Main$Settings"])
        self.shrink(rules, "--pg-compat")
        self.assertEqual(self.names()["app.Main$Settings"], "app.Main$a")
