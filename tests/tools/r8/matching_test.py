"""What rules come to in a whole run: the seeds, the class path, and the main DEX file."""

import subprocess
from pathlib import Path

from testing.programs import BUILD, JAVA_HOME, ScratchCase

SOURCE = """
package a;
interface Named { default void greet() {} }
enum Kind { ONE }
class Main implements Named {
  Part part;
  static void start(int[] sizes) { Helper.help(); java.util.EnumSet.allOf(Kind.class); }
  static void later() { Late.go(); }
}
class Part {}
class Helper { int size; static void help() { new Deep(); } static void idle() {} }
class Deep {}
class Late { static void go() { new Later(); } }
class Later {}
class Outside {}
class OutsideAdapter {}
"""


class MatchingTest(ScratchCase):
    def setUp(self):
        super().setUp()
        subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-d", "in",
                        self.write("Main.java", SOURCE)], check=True)

    def shrink(self, rules, *flags):
        command = [BUILD / "bin" / "dexlab-r8", "--lib", JAVA_HOME, "--output", "out.zip",
                   "--pg-conf", self.write("app.pro", rules), *flags, "in"]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    def test_seeds_are_what_the_rules_kept_in_the_end(self):
        seeds = self.shrink("""-printseeds
            -keep,includedescriptorclasses class a.Main { <init>(); *** start(...); *** part;
                                                          void greet(); }
            -keepnames class a.Helper, a.Late { static *; }
            -keepclassmembers class a.Helper { int size; }
            -if class a.Deep -keep class a.Later""")
        self.assertEqual(seeds.splitlines(), [
            "a.Helper", "a.Later", "a.Main", "a.Part", "a.Main: a.Part part",
            "a.Helper: void help()", "a.Kind: a.Kind[] values()", "a.Later: Later()",
            "a.Main: Main()", "a.Main: void greet()", "a.Main: void start(int[])"])

    def test_the_class_path_fulfils_conditions(self):
        Path("path/a").mkdir(parents=True)
        Path("in/a/Outside.class").rename("path/a/Outside.class")
        seeds = self.shrink("-printseeds -if class a.* -keep class a.<1>Adapter",
                            "--classpath", "path")
        self.assertEqual(seeds, "a.OutsideAdapter\na.OutsideAdapter: OutsideAdapter()\n")

    def test_main_dex_rules_name_the_original_classes(self):
        self.shrink("-keep,allowobfuscation class a.Main { static *; } -dontoptimize",
                    "--main-dex-rules", self.write("main.pro", "-keep class a.Helper { *; }"),
                    "--main-dex-list-output", "list.txt", "--pg-map-output", "map.txt")
        lines = [line for line in Path("map.txt").read_text().splitlines() if line.endswith(":")]
        originals = {line.split()[2][:-1] + ".class": line.split()[0] for line in lines}
        listed = Path("list.txt").read_text().split()
        self.assertEqual({originals[name] for name in listed}, {"a.Helper", "a.Deep"})
