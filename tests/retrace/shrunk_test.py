"""The line tables, source files, mappings and profiles of dexlab-r8."""

import hashlib
import re
import tempfile
import zipfile
from pathlib import Path

from testing.programs import GUAVA
from tools import HERE, RetraceCase, google_retrace, java, needs_r8, output_of

RULES = """-keep class app.Crash { public static *** main(...); public static *** kept(...); }
"""
PLACEHOLDER = "-keepattributes SourceFile\n-renamesourcefileattribute SourceFile\n"
MAP = ("--pg-map-output", "map.txt")


class ShrunkCase(RetraceCase):
    @classmethod
    def setUpClass(cls):
        cls.classes = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        output_of("javac", "-J-XX:TieredStopAtLevel=1", "-g", "-d", cls.classes,
                  HERE / "programs" / "Crash.java")
        cls.on_jvm = java("-cp", cls.classes, "app.Crash")

    def build(self, rules="", *flags, api=24):
        with zipfile.ZipFile("in.jar", "w") as jar:
            for path in sorted(self.classes.rglob("*.class")):
                jar.write(path, path.relative_to(self.classes))
        return self.shrink(RULES + rules, *flags, "in.jar", api=api)

    def dump(self):
        return output_of("dexdump", "-d", "out/classes.dex", errors="replace")

    def source_files(self):
        return set(re.findall(r"source_file_idx *: -?\d+ \((.*)\)", self.dump()))

    def header(self, name):
        return re.search(f"^# {name}: (.*)", Path("map.txt").read_text(), re.M)[1]

    def new_name(self, original):
        return re.search(f"^{re.escape(original)} -> (.*):", Path("map.txt").read_text(), re.M)[1]


class Traces(ShrunkCase):
    def test_a_trace_from_art_retraces_to_the_frames_of_the_jvm(self):
        self.assertEqual(self.on_jvm.count("app.Crash.main("), 14)
        for api in (21, 24, 26, 30):
            for rules, flags in (("", ()), (PLACEHOLDER, ()), ("-keepparameternames", ()),
                                 ("-dontobfuscate", ()), ("-dontobfuscate\n-dontoptimize", ()),
                                 ("", ("--debug",))):
                with self.subTest(api=api, rules=rules, flags=flags):
                    self.build(rules, *MAP, *flags, api=api)
                    on_art = self.run_on_art("app.Crash")
                    self.assertEqual(self.retrace("map.txt", on_art), self.on_jvm)

    @needs_r8
    def test_googles_retrace_reads_the_mapping(self):
        pairs = []
        for api, rules in ((21, ""), (26, PLACEHOLDER)):
            self.build(rules, "--pg-map-output", f"{api}.map", api=api)
            pairs.append((f"{api}.map", self.write(f"{api}.trace", self.run_on_art("app.Crash"))))
        self.assertEqual(google_retrace(pairs), [self.on_jvm] * 2)

    def test_lines_survive_the_widening_of_string_loads(self):
        for name in "AB":
            fields = "".join(f'static final String {name}{i} = "{name}:{i}";' for i in range(17000))
            self.write(f"{name}.java", f"class {name} {{ {fields} }}")
        calls = "".join(f'use("z{i}", {i});\n' for i in range(9))
        self.write("Main.java", f"""public class Main {{
            static void use(String text, int n) {{
              if (n == 5) System.out.println("at " + new Error(text).getStackTrace()[1]);
            }}
            public static void main(String[] arguments) {{ {calls} }} }}""")
        output_of("javac", "-J-XX:TieredStopAtLevel=1", "-d", "in", "A.java", "B.java", "Main.java")
        for api in (24, 26):
            with self.subTest(api=api):
                self.shrink("-keep class * { *; }\n" + PLACEHOLDER, *MAP, "in", api=api)
                self.assertIn("const-string/jumbo", self.dump())
                self.assertEqual(self.retrace("map.txt", self.run_on_art("Main")),
                                 "at Main.main(Main.java:10)\n")

    def test_lines_stay_if_no_mapping_could_restore_them(self):
        self.build("-dontoptimize")
        line = re.compile(r":(\d+)\)")
        self.assertLessEqual(set(line.findall(self.on_jvm)),
                             set(line.findall(self.run_on_art("app.Crash"))))


class Tables(ShrunkCase):
    def debug_items(self):
        """How many the file has, by its map list."""
        dex = Path("out/classes.dex").read_bytes()

        def number(at):
            return int.from_bytes(dex[at:at + 4], "little")

        items = range(number(52) + 4, number(52) + 4 + 12 * number(number(52)), 12)
        return sum(number(at + 4) for at in items if number(at) == 0x2003)

    def test_thousands_of_methods_share_few_tables(self):
        rules = "-keep,allowobfuscation class com.google.common.collect.* { *; }\n-dontwarn **\n"
        self.shrink(rules, GUAVA)
        unmapped = self.debug_items()
        self.shrink(rules, *MAP, GUAVA)
        shared = self.debug_items()
        self.shrink(rules + PLACEHOLDER, *MAP, GUAVA, api=26)
        self.assertLess(shared, unmapped / 10)
        self.assertLess(self.debug_items(), shared)

    def test_threads_change_nothing(self):
        rules = "-keep,allowobfuscation class com.google.common.cache.* { *; }\n-dontwarn **"
        results = set()
        for threads in (1, 4):
            self.shrink(rules, *MAP, "--thread-count", threads, GUAVA)
            results.add((Path("map.txt").read_bytes(), Path("out/classes.dex").read_bytes()))
        self.assertEqual(len(results), 1)


class Names(ShrunkCase):
    def test_the_hash_is_the_id_in_the_marker_and_the_source_file(self):
        self.build("", *MAP)
        body = Path("map.txt").read_text().split("# pg_map_hash: ")[1].split("\n", 1)[1]
        digest = hashlib.sha256(body.encode()).hexdigest()
        self.assertEqual(self.header("pg_map_hash"), f"SHA-256 {digest}")
        self.assertEqual(self.header("pg_map_id"), digest)
        self.assertIn(f'"pg-map-id":"{digest}"'.encode(), Path("out/classes.dex").read_bytes())
        self.assertEqual(self.source_files(), {f"r8-map-id-{digest}"})

    def test_templates(self):
        self.build("", *MAP, "--map-id-template", "v7-%MAP_HASH",
                   "--source-file-template", "%MAP_ID/%MAP_HASH")
        digest = self.header("pg_map_hash").split()[1]
        self.assertEqual(self.header("pg_map_id"), f"v7-{digest}")
        self.assertEqual(self.source_files(), {f"v7-{digest}/{digest}"})

    def test_source_files_are_as_in_r8(self):
        keep, rename = "-keepattributes SourceFile\n", "-renamesourcefileattribute X\n"
        plain = "-dontobfuscate\n-dontoptimize\n"
        for rules, flags, expected in (
                ("", (), "SourceFile"), (keep, MAP, "r8-map-id-"), (rename, MAP, "r8-map-id-"),
                (keep + rename, MAP, "X"), (plain, MAP, "SourceFile"),
                (keep + plain, MAP, "Crash.java"), (keep, ("--debug",), "Crash.java"),
                (keep, ("--pg-compat", *MAP), "Crash.java"),
                (rename + "-dontobfuscate", ("--pg-compat", *MAP), "Crash.java")):
            with self.subTest(rules=rules, flags=flags):
                self.build(rules, *flags)
                self.assertIn(expected, {re.sub("[0-9a-f]{64}", "", name)
                                         for name in self.source_files()})

    def test_every_destination_gets_the_mapping(self):
        self.build("", *MAP, "--partition-map-output", "map.zip")
        mapping = Path("map.txt").read_text()
        with zipfile.ZipFile("map.zip") as archive:
            part = archive.read("app.Crash").decode()
        self.assertIn(part[part.index("app.Crash -> "):], mapping)
        self.build("-printmapping printed.txt")
        self.assertEqual(Path("printed.txt").read_text(), mapping)
        self.assertEqual(self.build("-printmapping"), mapping)


class Profiles(ShrunkCase):
    def test_a_profile_follows_renaming_and_loses_what_was_removed(self):
        profile = self.write("in.prof", "HSLapp/Crash$Derived;->take(Ljava/lang/String;)I\n"
                                        "Lapp/Crash$Failure;\nPLapp/Crash$Step;->twice(I)I\n"
                                        "HLapp/Crash;-><init>()V\nLa;\nHLa;-><init>()V\n")
        self.build("-dontoptimize", *MAP, "--art-profile", profile, "out.prof", api=21)
        mapping = Path("map.txt").read_text()
        derived, failure, companion = (self.new_name(f"app.Crash${name}").replace(".", "/")
                                       for name in ("Derived", "Failure", "Step$-CC"))
        take = re.search(r"int take\(java.lang.String\).* -> (.*)", mapping)[1]
        twice = re.search(r"int app.Crash\$Step.twice\(int\).* -> (.*)", mapping)[1]
        lines = Path("out.prof").read_text().splitlines()
        self.assertEqual(lines[:3], [f"L{derived};", f"HSL{derived};->{take}(Ljava/lang/String;)I",
                                     f"L{failure};"])
        self.assertTrue(any(line.startswith(f"PL{companion};->{twice}(") for line in lines), lines)
        self.assertFalse([line for line in lines if "<init>" in line or "Crash$" in line])

    def test_the_startup_file_has_the_renamed_classes(self):
        self.build("", *MAP, "--startup-profile", self.write("in.prof", "Lapp/Crash$Failure;\n"))
        self.assertEqual(re.findall(r"Class descriptor *: 'L(.*);'", self.dump()),
                         [self.new_name("app.Crash$Failure").replace(".", "/")])
