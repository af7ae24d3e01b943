"""Where dexlab-r8 finds its rules, and the inputs that rules name."""

import os
from pathlib import Path

from case import ShrinkerCase, jar_of
from testing.class_files import ClassFile
from testing.programs import JAVA_HOME, zip_of

TOOLS = "META-INF/com.android.tools"


class EmbeddedRules(ShrinkerCase):
    def test_rules_for_this_version_of_r8_replace_the_general_ones(self):
        for folder, is_read in [
            ("r8", True), ("r8-from-1.6.0", True), ("r8-from-9.4.17", True),
            ("r8-upto-10.0.0", True), ("r8-from-8.2.0-upto-9.4.18", True),
            ("r8-from-10.0.0", False), ("r8-upto-9.4.17", False), ("r8-upto-3.0.0", False),
            ("r8-from-1.6.0-upto-3.0.0", False), ("r8-from-one", False), ("r80", False),
            ("proguard", False),
        ]:
            jar = self.jar("p/General", "p/Targeted", files={
                "META-INF/proguard/a.pro": "-keep class p.General",
                f"{TOOLS}/{folder}/a.pro": "-keep class p.Targeted"})
            self.assertEqual(self.classes(jar), ["p/Targeted" if is_read else "p/General"], folder)

    def test_each_input_chooses_for_itself(self):
        jar = self.jar("p/A", files={f"{TOOLS}/r8/a.pro": "-keep class p.A"})
        self.write("classes/q/B.class", ClassFile("q/B"))
        self.write("classes/META-INF/proguard/b.pro", "\ufeff-keep class q.B\r\n")
        self.assertEqual(self.classes(jar, "classes", "--no-data-resources"), ["p/A", "q/B"])

    def test_an_aar_brings_its_own_rules_and_those_of_its_jars(self):
        inner = jar_of("p/A", "p/B", "p/C", files={"META-INF/proguard/b.pro": "-keep class p.B"})
        aar = self.write("lib.aar", zip_of({"AndroidManifest.xml": "", "classes.jar": inner,
                                            "proguard.txt": "-keep class p.A", "R.txt": ""}))
        self.assertEqual(self.classes(aar), ["p/A", "p/B"])
        self.assertEqual(list(self.resources(aar)), ["META-INF/proguard/b.pro"])

    def test_rules_elsewhere_are_not_read(self):
        library = self.jar(path="lib.jar", files={"META-INF/proguard/a.pro": "-keep class p.A"})
        jar = self.jar("p/A", "p/B", files={"proguard.txt": "-keep class p.A"})
        self.assertEqual(self.classes(jar, "--classpath", library, *self.rules("-keep class p.B")),
                         ["p/B"])

    def test_a_mistake_names_the_jar_the_entry_and_the_line(self):
        jar = self.jar("p/A", files={"META-INF/proguard/a.pro": "\n-kep class p.A"})
        self.refuse([jar], "app.jar!META-INF/proguard/a.pro:2:1: ")

    def test_a_library_cannot_write_files(self):
        jar = self.jar("p/A", files={"META-INF/proguard/a.pro": "-keep class *\n-printseeds x.txt"})
        self.assertIn("warning", self.succeed(jar, "--output", "out.zip").stderr)
        self.assertFalse(Path("x.txt").exists())


class NamedInputs(ShrinkerCase):
    def test_injars_filter_classes_resources_and_rules(self):
        files = {"p/a.txt": "", "q/b.txt": "", "META-INF/proguard/a.pro": "not a rule"}
        self.jar("p/A", "q/B", files=files, path="conf/app.jar")
        self.write("conf/classes/r/C.class", ClassFile("r/C"))
        self.write("conf/classes/r/D.class", ClassFile("r/D"))
        rules = self.rules("-injars app.jar(!q/**,!META-INF/**)\n-injars classes(r/C.class)\n"
                           "-keep class **", "conf/app.pro")
        self.assertEqual(self.classes(*rules), ["p/A", "r/C"])
        self.assertEqual(list(self.resources(*rules)), ["p/a.txt"])

    def test_libraryjars_are_filtered(self):
        self.jar("l/Base", "l/Other", path="lib.jar")
        app = self.write("A.class", ClassFile("p/A", superclass="l/Base"))
        rules = "-keep class p.A\n-libraryjars lib.jar({})"
        self.assertEqual(self.classes(app, *self.rules(rules.format("l/B*"))), ["p/A"])
        result = self.run_shrinker(app, *self.rules(rules.format("!l/B*")), "--output", "o.zip")
        self.assertEqual(result.returncode, 1)
        self.assertIn("l.Base", result.stderr)

    def test_the_jdk_is_found_under_its_usual_names(self):
        app = self.write("A.class", ClassFile("p/A", superclass="java/util/ArrayList"))
        for name in ["", "/lib/rt.jar", "/jmods/java.base.jmod(!module-info.class)"]:
            rules = self.rules(f"-keep class p.A\n-libraryjars <java.home>{name}")
            self.assertEqual(self.classes(app, *rules, common=[],
                                          env=os.environ | {"JAVA_HOME": str(JAVA_HOME)}), ["p/A"])
