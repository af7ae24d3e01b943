"""--main-dex-rules puts into classes.dex what the kept code needs, and little else."""

import functools
import subprocess
import tempfile
import zipfile
from pathlib import Path

from case import CompilerCase, files_in
from dex_files import Dex
from testing.programs import GUAVA, JAVA_HOME

SOURCE = """
import java.lang.annotation.*;

class App extends Thread {
  public void run() {
    Shape shape = new Circle();
    shape.draw();
    Runnable later = () -> FromLambda.go();
    later.run();
    System.out.println(new Printed() + " " + Holder.value);
    try {
      Class.forName("Reflected");
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }
  void unused(NamedOnly[] all) { all[0].go(); }
}
interface Shape {
  void draw();
  default void helper() { FromInterface.go(); }
}
class Circle implements Shape { public void draw() { Pen.go(); } }
class Square implements Shape { public void draw() { Far.go(); } }
class Pen { static void go() { new Ink(); } }
class Ink {}
class FromLambda { static void go() { new AfterLambda(); } }
class AfterLambda {}
class FromInterface { static void go() {} }
class Printed { public String toString() { return Text.get(); } }
class Text { static String get() { return new Letter().getClass().getName(); } }
class Letter {}
class Holder { static Object value = Initial.make(); }
class Initial { static Object make() { return new Made().getClass(); } }
class Made {}
class Reflected {}
class Base {}
class NamedOnly extends Base { void go() { Far.go(); } }
class Far { static void go() {} }

@interface Early {}
@Early class Marked {}
class Member { @Early void go() {} }

enum Level { LOW }
@Retention(RetentionPolicy.RUNTIME) @interface Graded { Level[] value(); }
class Carrier { @Graded(Level.LOW) int field; }
"""
ALWAYS = {"Level", "Graded", "Carrier"}
APP = "-keep class * extends java.lang.Thread"
NEEDED = {"App", "App$-0", "Shape", "Circle", "Pen", "Ink", "FromLambda",
          "AfterLambda", "Printed", "Text", "Letter", "Holder", "Initial", "Made", "Reflected",
          "NamedOnly", "Base", "Shape$-CC"}


@functools.cache
def class_files() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "App.java").write_text(SOURCE)
        subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "--release", "8", "-d", "made",
                        "App.java"], cwd=folder, check=True)
        return files_in(Path(folder, "made"))


class MainDexRulesTest(CompilerCase):
    def setUp(self):
        super().setUp()
        for name, content in class_files().items():
            self.write(f"in/{name}", content)

    def main_classes(self, rules, *flags):
        """They are the same for class files and for a merge."""
        self.write("main.pro", rules)
        self.succeed("--intermediate", "--lib", JAVA_HOME, "--output", "parts.zip", "in")
        found = []
        for program in ("in", "parts.zip"):
            files = self.compile("--lib", JAVA_HOME, "--main-dex-rules", "main.pro",
                                 "--main-dex-list-output", "list.txt", *flags, program)
            classes = set(Dex(files["classes.dex"]).classes())
            self.assertEqual({f"{name}.class" for name in classes},
                             set(Path("list.txt").read_text().split()))
            self.assertNotIn(b"LEarly;", files["classes.dex"])
            found.append(classes)
        self.assertEqual(found[0], found[1])
        self.assertLessEqual(ALWAYS, found[0])
        return found[0] - ALWAYS

    def test_what_the_kept_code_may_run_and_what_that_names(self):
        self.assertEqual(self.main_classes(APP), NEEDED)

    def test_code_that_desugaring_moved(self):
        self.assertEqual(self.main_classes("-keep class Shape { void helper(); }"),
                         {"Shape", "Shape$-CC", "FromInterface"})

    def test_annotations_that_the_output_loses(self):
        rules = "-keep @Early class * -keepclasseswithmembers class * { @Early *; }"
        self.assertEqual(self.main_classes(rules), {"Marked", "Member"})

    def test_rules_that_wait_for_a_class(self):
        rules = """-keepclassmembers class Pen, Square { *; } -keepnames class Far
                   -if class Ink -keep class Made -if class Far -keep class Letter """
        self.assertEqual(self.main_classes(rules), set())
        self.assertEqual(self.main_classes(rules + "-keep class Pen"), {"Pen", "Ink", "Made"})

    def test_with_a_list_and_an_included_file(self):
        self.write("more.pro", "-keep class Far")
        listed = ["--main-dex-list", self.write("listed", "Square.class")]
        self.assertEqual(self.main_classes("@more.pro", *listed), {"Far", "Square", "Shape$-CC"})
        self.succeed("--lib", JAVA_HOME, "--main-dex-rules", "main.pro", "--output", "out",
                     "--dumpinputtofile", "dump.zip", "in")
        with zipfile.ZipFile("dump.zip") as dump:
            self.assertIn(b"-keep class Far", dump.read("main-dex-rules.txt"))

    def test_a_real_program_runs_from_its_main_classes_alone(self):
        self.write("Start.java", """
            import com.google.common.collect.*;
            class Start {
              public static void main(String[] arguments) {
                Multimap<Integer, String> words = TreeMultimap.create();
                for (String word : ImmutableSortedSet.of("b", "a", "cc")) {
                  words.put(word.length(), word);
                }
                System.out.print(ImmutableMultimap.copyOf(words));
              }
            }""")
        subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-cp", GUAVA, "Start.java"],
                       check=True)
        self.succeed("--lib", JAVA_HOME, "--min-api", 26, "--output", "out", "--main-dex-rules",
                     self.write("main.pro", "-keep class Start { *; }"),
                     "--main-dex-list-output", "list.txt", "Start.class", GUAVA)
        listed = set(Path("list.txt").read_text().split())
        with zipfile.ZipFile(GUAVA) as jar:
            self.assertLess(len(listed), len(jar.namelist()) * 2 / 3)
            jar.extractall(".", listed & set(jar.namelist()))
        printed = subprocess.run(["java", "-cp", ".", "Start"], capture_output=True, text=True,
                                 check=False)
        self.assertEqual(printed.stdout, "{1=[a, b], 2=[cc]}", printed.stderr)

    def test_mistakes(self):
        flags = ["--main-dex-rules", self.write("main.pro", APP), "in"]
        self.refuse(["--no-desugaring", "--min-api", 26, *flags],
                    "--main-dex-rules needs the platform's classes")
        self.refuse(["--intermediate", *flags], "--main-dex-rules applies to final output")
        self.write("main.pro", "\n-keep App")
        self.refuse(["--lib", JAVA_HOME, *flags], "main.pro:2:7: expected class")
