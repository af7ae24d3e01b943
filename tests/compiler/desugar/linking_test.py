"""Programs that come in parts: from earlier releases, or desugared before. They run on ART."""

import itertools
import tempfile
import unittest
import zipfile
from pathlib import Path

from art.harness import art, cache, layouts, machine
from art.harness.compilers import Compiler
from art.harness.process import Failure, Unavailable, run
from testing.class_files import ClassFile
from testing.programs import BUILD, ScratchCase

HERE = Path(__file__).resolve().parent
COMPILER = Compiler([str(BUILD / "bin" / "dexlab-d8")])
PUBLIC_STATIC, PUBLIC_FINAL_SYNTHETIC = 0x9, 0x1011
RECORD_TAG = "com/android/tools/r8/RecordTag.class"
LAYOUTS = ("batch", "separate", "per-class", "per-class-file")


class LinkingCase(ScratchCase):
    program_name = ""

    @classmethod
    def setUpClass(cls):
        """Builds the program, and runs it on the JVM."""
        sources = HERE / "programs" / cls.program_name
        built = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        try:
            machine.art("artrun")
            if assembly := list(sources.glob("*.j")):
                assembler = cache.java_tool_command("Assembler", machine.debian_jar("asm-all"))
                run(*assembler, built, *assembly)
        except Unavailable as reason:
            raise unittest.SkipTest(str(reason)) from reason
        tools = machine.jdk() / "bin"
        run(tools / "javac", "-g", "-cp", built, "-d", built, *sources.rglob("*.java"))
        cls.classes = layouts.class_files(built)
        cls.jvm_output = run(tools / "java", "-cp", built, f"{cls.program_name}.Main")

    def setUp(self):
        super().setUp()
        self.numbers = itertools.count()

    def fresh(self, suffix=""):
        return self.folder / f"{next(self.numbers)}{suffix}"

    def jar(self, keep):
        chosen = {name: file for name, file in self.classes.items() if keep(name)}
        return layouts.write_jar(self.fresh(".jar"), chosen)

    def compile(self, *arguments, api=21):
        output = self.fresh(".zip")
        flags = ["--min-api", api, "--lib", machine.jdk(), "--output", output]
        self.warnings = COMPILER.compile([*flags, *arguments], self.folder / "log")
        return output

    def build(self, layout, classes, api=21):
        folder = self.fresh()
        folder.mkdir()
        build = layouts.Build(
            COMPILER, None, classes, ["--min-api", api], ["--lib", machine.jdk()], folder
        )
        layouts.LAYOUTS[layout](build)
        return art.dex_files(build.output)

    def expect(self, files, output=None, main="Main"):
        art.verify_strictly(files)
        actual = art.execute(files, f"{self.program_name}.{main}", cpu_seconds=20)
        self.assertEqual(actual, output or self.jvm_output)


class DesugaredBefore(LinkingCase):
    program_name = "desugared_before"

    def without(self, *parts):
        return {n: f for n, f in self.classes.items() if not any(part in n for part in parts)}

    def test_with_and_without_its_record_tag(self):
        for layout, api in itertools.product(LAYOUTS, (21, 35)):
            for left_out in (["/Own"], ["/Own", RECORD_TAG]):
                with self.subTest(layout=layout, api=api, left_out=left_out):
                    self.expect(self.build(layout, self.without(*left_out), api))

    def test_beside_a_record_that_is_not_desugared_yet(self):
        for layout in LAYOUTS:
            with self.subTest(layout=layout):
                self.expect(self.build(layout, self.classes), "true\n", "Own")

    def test_a_missing_record_tag_is_no_warning(self):
        library = self.jar(lambda name: "/Own" not in name and name != RECORD_TAG)
        self.compile(library)
        self.assertEqual(self.warnings, "")
        part = self.compile("--intermediate", "--globals-output", "part.globals", library)
        self.compile("--globals", "part.globals", part)
        self.assertEqual(self.warnings, "")

    def test_intermediate_build_needs_no_globals_output(self):
        library = self.jar(lambda name: "/Own" not in name and name != RECORD_TAG)
        self.expect([self.compile(self.compile("--intermediate", library))])

    def test_two_libraries_with_the_same_classes_of_d8(self):
        whole = self.jar(lambda name: "/Own" not in name)
        other = self.jar(lambda name: not name.startswith("desugared_before/") or "-IA" in name)
        self.expect([self.compile(whole, other)])
        parts = [self.compile("--intermediate", jar) for jar in (whole, other)]
        self.expect([self.compile(*parts)])
        self.expect([self.compile(self.compile(other), whole)])

    def test_the_fuller_global_class_is_kept_in_either_order(self):
        older = ClassFile("com/android/tools/r8/DesugarVarHandle", access=PUBLIC_FINAL_SYNTHETIC)
        inputs = [self.write("older.class", older), self.jar(lambda name: "/Own" not in name)]
        for ordered in itertools.permutations(inputs):
            self.expect([self.compile(*ordered)])

    def test_a_real_class_replaces_its_stub_in_either_order(self):
        real = ClassFile("android/window/BackEvent").method("real", access=PUBLIC_STATIC)
        inputs = [self.write("real.class", real), self.jar(lambda name: "BackEvent" in name)]
        for ordered in itertools.permutations(inputs):
            self.assertIn("BackEvent.real:", art.dump([self.compile(*ordered)]))

    def test_other_classes_still_cannot_be_defined_twice(self):
        for part in ("Named$-CC", "Points"):
            first, second = (self.jar(lambda name, part=part: part in name) for _ in range(2))
            with self.assertRaisesRegex(Failure, "is defined twice"):
                self.compile(first, second)


class StoredByAnEarlierRelease(LinkingCase):
    """stored/README.md says how the files were made."""

    program_name = "stored"
    release = HERE / "stored" / "21c51a4"

    def test_intermediate_files_and_globals_merge(self):
        globals_file = self.release / "intermediate.globals"
        self.expect([self.compile("--globals", globals_file, self.release / "intermediate.zip")])

    def test_each_class_can_be_compiled_again(self):
        with zipfile.ZipFile(self.release / "intermediate.zip") as archive:
            archive.extractall("old")
        flags = ["--intermediate", "--classpath", self.jar(bool)]
        for name, file in self.classes.items():
            with self.subTest(name=name):
                new = self.compile(*flags, "--globals-output", "new.globals", file)
                replaced = Path("old", name).with_suffix(".dex")
                old = [path for path in Path("old").rglob("*.dex") if path != replaced]
                globals_file = self.release / "intermediate.globals"
                self.expect([self.compile("--globals", globals_file, new, *old)])

    def test_old_and_new_shared_helpers_stay_apart(self):
        old = self.release / "final_mate.zip"
        others = self.jar(lambda name: "Mate" not in name)
        new = self.compile("--release", "--classpath", self.jar(bool), others)
        merged = [self.compile(old, new), self.compile(new, old)]
        self.expect(merged[:1])
        self.assertEqual(merged[0].read_bytes(), merged[1].read_bytes())
        counts = [art.dump([file]).count("Class descriptor") for file in (old, new, merged[0])]
        self.assertEqual(counts[0] + counts[1], counts[2])


class CovariantReturnTypes(LinkingCase):
    """The JVM ignores the annotation, so the expected output is written here. It is D8's."""

    program_name = "covariant"
    output = (
        "CharSequence derived7 true 1 1\n"
        "Long 7 true 0 0\n"
        "Number 7 false 0 0\n"
        "Object derived7 false 1 1\n"
        "String derived7 true 1 1\n"
    )

    def setUp(self):
        super().setUp()
        # ART has the annotation's own classes.
        self.classes = {n: f for n, f in self.classes.items() if n.startswith("covariant/")}

    def test_methods_are_added(self):
        for layout in ("batch", "separate"):
            self.expect(self.build(layout, self.classes), self.output)

    def test_also_without_desugaring(self):
        base = self.compile("--no-desugaring", self.jar(lambda name: "Base" in name))
        others = self.jar(lambda name: "Base" not in name)
        self.expect([self.compile("--classpath", self.jar(bool), base, others)], self.output)


class OldLibrary(ScratchCase):
    def test_a_record_needs_no_library_that_has_records(self):
        try:
            library = machine.android_jar()
        except Unavailable as reason:
            self.skipTest(str(reason))
        source = self.write("Point.java", "record Point(int x) implements Comparable<Point> {"
                                          " public int compareTo(Point other) { return x; } }")
        run(machine.jdk() / "bin" / "javac", source)
        flags = ["--min-api", 21, "--lib", library, "--output", "out.zip", "Point.class"]
        self.assertEqual(COMPILER.compile(flags, self.folder / "log"), "")
