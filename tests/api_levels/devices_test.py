"""A program that uses a newer platform than its oldest device, run on both kinds of device."""

import gzip
import itertools
import re
import shutil
import tempfile
import unittest
from pathlib import Path
from xml.sax.saxutils import quoteattr

from art.harness import art, layouts, machine
from art.harness.compilers import Compiler
from art.harness.process import Unavailable, run
from testing.programs import BUILD, GUAVA, ScratchCase

SOURCES = Path(__file__).resolve().parent
COMPILER = Compiler([str(BUILD / "bin" / "dexlab-d8")])
OLD, NEW = 21, 26
OLD_JAVA = ["Object", "Throwable", "Exception", "RuntimeException"]
STUBBED = {
    OLD: "interface: heard\nlambda: made\nsuperclass: android.demo.Shape\n"
    "initialised: java.lang.NoClassDefFoundError\ncaught: other\nolder subclass: old\n",
    NEW: "interface: heard\nlambda: made\nsuperclass: android.demo.Shape\n"
    "initialised: side\ncaught: big trouble\nolder subclass: taken\n",
}
# The methods that the old device cannot verify, besides outlines.
LEFT_IN_PLACE = {
    "app.Stays.<init>", "app.Stays.protectedCall", "app.Stays.superCall",
    "app.Stubbed$Crate", "app.Stubbed$Crate.<init>", "app.Stubbed$Boxes.pass",
}


def jdk(tool, *arguments):
    quick = [flag if tool == "java" else f"-J{flag}" for flag in machine.QUICK_JVM]
    return run(machine.jdk() / "bin" / tool, *quick, *arguments)


def describe(*classes):
    """The entries that api-versions.xml has for each class, from what javap prints."""
    entries, name = {}, ""
    lines = jdk("javap", "-protected", "-s", *classes).splitlines()
    for line, following in itertools.pairwise(lines):
        if header := re.match(r"\w[\w ]*(?:class|interface) (\S+)(?: extends (\S+))?", line):
            name = header[1].replace(".", "/")
            superclass = (header[2] or "java.lang.Object").replace(".", "/")
            entries[name] = set() if name == superclass else {("extends", superclass)}
        elif "descriptor: (" in following and "(" in line:
            member = re.search(r"(\S+)\(", line)[1]
            member = "<init>" if "." in member else member
            entries[name].add(("method", member + following.split()[1]))
        elif "descriptor: " in following and "{}" not in line:
            entries[name].add(("field", re.search(r"(\w+);", line)[1]))
    return entries


def database_of(old, new):
    lines = ['<api version="3">']
    for name, entries in new.items():
        lines.append(f'<class name="{name}" since="{1 if name in old else NEW}">')
        for tag, entry in sorted(entries):
            since = "" if entry in dict(map(reversed, old.get(name, entries))) else f'since="{NEW}"'
            lines.append(f"<{tag} name={quoteattr(entry)} {since}/>")
        lines.append("</class>")
    return "\n".join([*lines, "</api>"])


def places(findings):
    """The class or the method of each finding. ART names none for a missing exception."""
    found = (re.search(r"\] (?:[^\s:]+ )?([^\s(:]+)(?:\(|: )", line) for line in findings)
    return {place[1] if place else "unnamed" for place in found}


def outside_outlines(findings):
    return [line for line in findings if ".-outline$" not in line and "[duplicate]" not in line]


class ApiCase(ScratchCase):
    def compile(self, output, *arguments):
        self.warnings = COMPILER.compile(["--output", output, *arguments], self.folder / "log")
        return Path(output)


class OldAndNewDevice(ApiCase):
    @classmethod
    def setUpClass(cls):
        try:
            machine.art("artrun")
        except Unavailable as reason:
            raise unittest.SkipTest(str(reason)) from reason
        built = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        java = describe(*(f"java.lang.{name}" for name in OLD_JAVA))
        apis, cls.devices, cls.jvm_output = {}, {}, {}
        for level in (NEW, OLD):
            platform = cls.build_platform(built, level)
            apis[level] = java | describe(*layouts.class_files(platform).values())
            cls.devices[level] = built / f"device{level}.zip"
            COMPILER.compile(["--min-api", 26, "--output", cls.devices[level], platform],
                             built / "log")
            if level == NEW:
                jdk("javac", "-Xlint:all", "-Werror", "-g", "-cp", platform, "-d", built / "app",
                    *SOURCES.glob("app/*.java"))
            # The JVM's verifier would load the classes that the old device lacks.
            cls.jvm_output[level] = jdk("java", "-XX:+UnlockDiagnosticVMOptions",
                                        "-XX:-BytecodeVerificationRemote", f"-Dsdk={level}",
                                        "-cp", f"{platform}:{built / 'app'}", "app.Main")
        apis[NEW] |= describe("java.lang.invoke.MethodHandles")
        cls.classes = layouts.class_files(built / "app")
        cls.jar = layouts.write_jar(built / "app.jar", cls.classes)
        (built / "data").mkdir()
        cls.database = built / "data" / "api-versions.xml"
        cls.database.write_text(database_of(apis[OLD], apis[NEW]))
        sdk = layouts.write_jar(built / "android.jar", layouts.class_files(built / str(NEW)))
        cls.library = ["--lib", sdk, "--lib", machine.jdk()]
        cls.old_library = ["--lib", built / str(OLD), "--lib", machine.jdk()]

    @staticmethod
    def build_platform(built, level):
        sources = shutil.copytree(SOURCES / "platform", built / f"sources{level}")
        for file in list(sources.rglob("*.java")) if level == OLD else []:
            if "// new file" in file.read_text():
                file.unlink()
            else:
                file.write_text(re.sub(r".*// new\n", "", file.read_text()))
        jdk("javac", "-Xlint:all", "-Werror", "-d", built / str(level), *sources.rglob("*.java"))
        return built / str(level)

    def build(self, layout="batch", *flags, library=None):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        build = layouts.Build(COMPILER, None, self.classes, ["--min-api", OLD, *flags],
                              library or self.library, folder)
        layouts.LAYOUTS[layout](build)
        return art.dex_files(build.output)

    def execute(self, files, level, main):
        return art.execute([self.devices[level], *files], f"-Dsdk={level}", main, cpu_seconds=20)

    def expect_as_on_the_jvm(self, files):
        for level in (OLD, NEW):
            art.require_same(self.jvm_output[level], self.execute(files, level, "app.Main"))

    def test_runs_and_verifies_on_both_devices(self):
        for layout, mode in (("batch", "--release"), ("batch", "--debug"),
                             ("separate", "--release"), ("per-class", "--debug"),
                             ("per-class-file", "--release")):
            with self.subTest(layout=layout, mode=mode):
                files = self.build(layout, mode)
                self.expect_as_on_the_jvm(files)
                for level in (OLD, NEW):
                    self.assertEqual(self.execute(files, level, "app.Stubbed"), STUBBED[level])
                on_old = art.findings(files, [self.devices[OLD]])
                self.assertEqual([line for line in on_old if line.startswith("REJECT")], [])
                self.assertEqual(places(outside_outlines(on_old)), LEFT_IN_PLACE)
                # The device comes first, so that its classes hide the stubs.
                on_new = art.findings([self.devices[NEW], *files])
                self.assertEqual([line for line in on_new if "[duplicate]" not in line], [])

    def test_without_levels_the_callers_do_not_verify(self):
        files = self.build("batch", "--no-api-levels")
        found = places(art.findings(files, [self.devices[OLD]]))
        self.assertLessEqual({"app.Members.hear", "app.Stubbed$Ear"}, found)
        self.assertNotIn("-outline", art.dump(files))

    def test_a_library_that_is_older_than_the_database(self):
        files = self.build("batch", "--api-database", self.database, library=self.old_library)
        self.expect_as_on_the_jvm(files)
        found = places(outside_outlines(art.findings(files, [self.devices[OLD]])))
        self.assertEqual({place for place in found if place.startswith("app.Constr")}, set())

    def test_nothing_is_outlined_that_the_oldest_device_has(self):
        dump = art.dump([self.compile("new.zip", "--min-api", NEW, *self.library, self.jar)])
        self.assertNotIn("-outline", dump)
        self.assertNotRegex(dump, "Class descriptor *: 'Landroid/")

    def test_versions_below_the_minimum_are_not_tested_for(self):
        for mode in ("--release", "--debug"):
            self.assertNotIn('"dead"', art.dump(self.build("batch", mode)))
        self.assertIn('"dead"', art.dump(self.build("batch", "--no-api-levels")))

    def test_stubs_are_left_out_if_there_is_no_place_for_them(self):
        part = self.compile("part.zip", "--intermediate", "--min-api", OLD, *self.library, self.jar)
        self.assertIn("lack android.demo.Listener; pass --globals-output", self.warnings)
        self.assertNotRegex(art.dump([part]), "Class descriptor *: 'Landroid/")
        self.expect_as_on_the_jvm([self.compile("merged.zip", "--min-api", OLD, part)])

    def test_finished_libraries_with_the_same_stubs_and_outlines_merge(self):
        flags = ["--min-api", OLD, *self.library, "--classpath", self.jar]
        files = sorted(self.classes.values())
        parts = [self.compile(f"{i}.zip", *flags, *files[i::2]) for i in (0, 1)]
        merged = [self.compile("merged.zip", "--min-api", OLD, *parts)]
        self.expect_as_on_the_jvm(merged)
        self.assertEqual(self.execute(merged, OLD, "app.Stubbed"), STUBBED[OLD])


class RealDatabase(ApiCase):
    def setUp(self):
        super().setUp()
        try:
            packed = machine.shared_data("android/sdk/api-versions.xml.gz")
            machine.art("artverify")
            self.android_jar, self.react_native = machine.android_jar(), machine.aar("react-native")
        except Unavailable as reason:
            self.skipTest(str(reason))
        self.write("api-versions.xml", gzip.decompress(packed.read_bytes()))

    def test_react_native_misses_no_listed_method_outside_outlines(self):
        """It was built against a later SDK than the android.jar that stands for the device."""
        database = Path("api-versions.xml").read_text()
        device = self.compile("device.zip", "--min-api", 26, self.android_jar)
        flags = ["--release", "--min-api", 21, "--lib", self.android_jar, self.react_native]

        def missing(*more):
            findings = art.findings([self.compile("app.zip", *flags, *more)], [device])
            self.assertEqual([line for line in findings if line.startswith("REJECT")], [])
            text = "\n".join(outside_outlines(findings))
            methods = re.findall(r"couldn't find method \S+\.(\w+) (\S+)", text)
            return {name for name, proto in methods if f'"{name}{proto}"' in database}

        self.assertNotEqual(missing(), set())
        self.assertEqual(missing("--api-database", "api-versions.xml"), set())

    def test_threads_do_not_change_the_bytes(self):
        flags = ["--min-api", 21, "--lib", machine.jdk(), "--api-database", "api-versions.xml"]
        outputs = [self.compile(f"{n}.zip", *flags, "--thread-count", n, GUAVA) for n in (1, 8)]
        self.assertEqual(outputs[0].read_bytes(), outputs[1].read_bytes())
        findings = art.findings(outputs[:1])
        self.assertEqual([line for line in findings if line.startswith("REJECT")], [])
