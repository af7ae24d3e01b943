"""Each way that the compiler saves time gives what the long way gives."""

import subprocess
import zipfile

from case import COMPILER, CompilerCase, declaring, files_in
from dex_files import METHODS, TYPES, Dex
from testing import class_files as jvm
from testing.class_files import RETURN, ClassFile, counted, op, u2
from testing.programs import GUAVA, JAVA_HOME, zip_of

INTERFACE = jvm.PUBLIC | jvm.INTERFACE | jvm.ABSTRACT
SYNTHETIC = 0x1000
DEFAULT = ClassFile("p/I", access=INTERFACE).method("f", access=jvm.PUBLIC)
PLAIN = ClassFile("p/J", access=INTERFACE)
USER = ClassFile("p/A", interfaces=["p/I"])


class MethodsWithoutBranches(CompilerCase):
    def test_code_is_that_of_the_passes(self):
        for flags in (["--release", "--min-api", "21"], ["--debug", "--min-api", "30"]):
            arguments = [*flags, "--lib", JAVA_HOME, GUAVA]
            report = self.succeed("--output", "direct", "--print-times", "--min-ms", 0, *arguments)
            self.assertIn("Compile directly", report.stdout)
            # A method that is dumped goes through the passes, and every name has a bracket.
            subprocess.run([COMPILER, "--output", "passes", "--dump-ir", "(", *arguments],
                           check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            self.assertTrue(files_in("direct") == files_in("passes"), flags)

    def test_dumped_method_goes_through_the_passes(self):
        report = self.succeed("--output", "out", "--dump-ir", "(", "--print-times", "--min-ms", 0,
                              self.save(ClassFile("A").method("f")))
        self.assertNotIn("Compile directly", report.stdout)
        self.assertIn("Build SSA", report.stdout)


class EntryNames(CompilerCase):
    """An entry is first taken to hold the class that its name suggests."""

    def compiled(self, entries, *flags):
        return self.compile("--lib", JAVA_HOME, *flags, self.write("app.jar", zip_of(entries)))

    def test_class_is_what_its_content_says(self):
        expected = self.compiled({"p/A.class": USER, "p/I.class": DEFAULT, "p/J.class": PLAIN})
        self.assertIn("p/I$-CC", Dex(expected["classes.dex"]).classes())
        for names in (["p/A", "p/J", "p/I"], ["p/A", "BOOT-INF/classes/p/I", "p/J"],
                      ["P/a", "1.0/x", ""], ["p/A", "p/I", "java/lang/Object"]):
            entries = {f"{name}.class": cls for name, cls in zip(names, (USER, DEFAULT, PLAIN))}
            for threads in (1, 4):
                self.assertEqual(self.compiled(entries, "--thread-count", threads), expected, names)

    def test_name_does_not_hide_a_class_of_the_class_path(self):
        path = ["--classpath", self.jar(DEFAULT, name="path.jar")]
        self.assertEqual(self.compiled({"p/A.class": USER, "p/I.class": PLAIN}, *path),
                         self.compiled({"p/A.class": USER, "p/J.class": PLAIN}, *path))

    def test_real_jar_under_a_prefix_keeps_its_call_sites(self):
        with zipfile.ZipFile(GUAVA) as jar:
            names = (name for name in jar.namelist() if "/base/" in name and ".class" in name)
            classes = {name: jar.read(name) for name in names}
        last = max(classes)
        flags = ["--no-desugaring", "--min-api", 26]
        expected = self.compiled(classes, *flags)
        classes[f"WEB-INF/{last}"] = classes.pop(last)
        self.assertTrue(self.compiled(classes, *flags) == expected)

    def test_one_class_under_two_names_is_refused(self):
        self.write("app.jar", zip_of({"p/J.class": PLAIN, "p/K.class": PLAIN}))
        self.refuse(["app.jar"], "app.jar!p/K.class: class p.J is defined twice: .*!p/J.class")


class LongClassPaths(CompilerCase):
    """The directories of many jars are read on several threads, and not through mappings."""

    def path_with(self, content):
        jars = [self.jar(ClassFile(f"q/C{i}"), name=f"{i}.jar") for i in range(20)]
        jars[10] = self.write("10.jar", content)
        jars[15] = self.jar(ClassFile("p/I", access=INTERFACE), name="15.jar")
        return [word for jar in jars for word in ("--classpath", jar)]

    def large_jar(self):
        return zip_of({"padding": bytes(100_000), "p/I.class": DEFAULT}, zipfile.ZIP_STORED)

    def test_first_jar_that_has_the_class_is_used_in_any_form(self):
        rest = ["--lib", JAVA_HOME, self.save(USER)]
        expected = self.compile("--classpath", self.jar(DEFAULT), *rest)
        self.assertIn("Lp/I$-CC;", Dex(expected["classes.dex"]).strings())
        jar = self.large_jar()
        commented, aar = jar[:-2] + b"\2\0hi", zip_of({"classes.jar": jar})
        for content in (jar, b"#!/bin/sh\n" + jar, commented, aar):
            self.assertEqual(self.compile(*self.path_with(content), *rest), expected)

    def test_damaged_directory_is_named(self):
        jar = self.large_jar()
        offset = jar.rindex(b"PK\1\2")
        path = self.path_with(jar[:offset] + b"XX" + jar[offset + 2:])
        self.refuse([*path, self.save(USER)], f"10.jar, offset {offset}: damaged zip directory")


class FillingFiles(CompilerCase):
    def test_types_that_overflow_late_begin_a_new_file(self):
        """Files are first filled by their members alone."""
        typed = [ClassFile(f"q/{name}") for name in "AB"]
        for cls in typed:
            types = [b"c" + u2(cls.utf8(f"L{cls.name}{i};")) for i in range(17000)]
            cls.annotate(b"[" + counted(types))
        files = self.compile("--min-api", 21, self.jar(*declaring("methods", 70000), *typed))
        written = [Dex(content) for content in files.values()]
        self.assertEqual([dex.count(METHODS) for dex in written], [65536, 4464, 0])
        self.assertEqual([dex.count(TYPES) // 17000 for dex in written], [0, 1, 1])
        self.assertEqual(sum(len(dex.classes()) for dex in written), 20)

    def test_synthetic_class_of_many_methods_joins_its_interface(self):
        def implementation(name, access, methods):
            cls = ClassFile(name, interfaces=["a/I"], access=access)
            for i in range(methods):
                call = op(jvm.INVOKESTATIC, cls.member("a/I", f"s{i}", "()V"))
                cls.method(f"m{i}", code=call + RETURN)
            return cls

        classes = [ClassFile("a/I", access=INTERFACE), *declaring("methods", 70000),
                   implementation("z/Many", SYNTHETIC, 8), implementation("z/Few", SYNTHETIC, 7),
                   implementation("z/Written", jvm.PUBLIC, 8)]
        files = self.compile("--min-api", 24, self.jar(*classes))
        first, second = (Dex(content).classes() for content in files.values())
        self.assertEqual([name for name in first if name[0] != "p"], ["a/I", "z/Many"])
        self.assertEqual([name for name in second if name[0] != "p"], ["z/Few", "z/Written"])
