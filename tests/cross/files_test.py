"""Another build of the compiler treats paths, files and errors as the native one does."""

import json
import os
from pathlib import Path

from case import IS_WINDOWS, CrossCase, digests_in
from testing import class_files as jvm
from testing.class_files import ClassFile, u2
from testing.programs import GUAVA, zip_of


class FilesCase(CrossCase):
    def jar(self, *classes, name="app.jar"):
        return "../" + self.write(name, zip_of({f"{cls.name}.class": cls for cls in classes}))


class Paths(FilesCase):
    def test_letters_outside_ascii(self):
        self.write("клас си/пакет/Größe日本.class", ClassFile("пакет/Größe日本"))
        self.same("--file-per-class", "--output", "出力 😀", "../клас си")
        self.assertTrue(Path("other/出力 😀/пакет/Größe日本.dex").exists())
        self.same("@../" + self.write("é.txt", "--output\r\nñ.zip\r\n出力 😀\r\n"))
        self.assertIn("nicht da ß.jar".encode(), self.same("nicht da ß.jar", status=1).stderr)

    def test_long_paths_and_names(self):
        name = "/".join(["p" * 100] * 3 + ["C" * 245])
        self.same("--file-per-class", "--output", "parts", self.jar(ClassFile(name)))
        self.same("--output", "merged", "parts")

    def test_classes_with_the_names_of_devices(self):
        jar = self.jar(*map(ClassFile, ("aux", "con/nul", "a/prn")))
        self.same("--file-per-class", "--output", "parts", jar)
        self.same("--output", "merged", "parts")

    def test_class_path_folder_with_a_name_in_other_case(self):
        interface = ClassFile("p/I", access=jvm.PUBLIC | jvm.INTERFACE | jvm.ABSTRACT)
        self.write("first/p/i.class", ClassFile("p/i"))
        second = self.jar(interface.method("f", access=jvm.PUBLIC), name="second.jar")
        self.same("--classpath", "../first", "--classpath", second, "--output", "out",
                  self.jar(ClassFile("A", interfaces=["p/I"])))

    def test_classes_whose_names_differ_only_in_case(self):
        for small, large in (("a", "A"), ("é", "É"), ("a" * 240, "A" * 240)):
            both = self.jar(ClassFile(small), ClassFile(large))
            self.same("--file-per-class", "--output", "parts.zip", both)
            if not IS_WINDOWS:
                self.same("--file-per-class", "--output", "parts", both)
                continue
            result = self.run_other("--file-per-class", "--thread-count", 1, "--output", "parts",
                                    both, status=1)
            self.assertIn(b"in other letter case", result.stderr)
            self.assertFalse(Path("other/parts").exists())

    def test_class_that_differs_only_in_case_from_an_earlier_one(self):
        self.same("--file-per-class", "--output", "parts", self.jar(ClassFile("a")))
        before = digests_in("other")
        result = self.run_other("--file-per-class", "--output", "parts", self.jar(ClassFile("A")),
                                status=1 if IS_WINDOWS else 0)
        self.assertEqual(b"would overwrite a.dex" in result.stderr, IS_WINDOWS)
        self.assertLessEqual(before.items(), digests_in("other").items())

    def test_paths_as_the_system_spells_them(self):
        self.write("sdk/android.jar", zip_of({"B.class": ClassFile("B")}))
        self.write("sdk/data/api-versions.xml", "damaged")
        self.write("in/p/A.class", ClassFile("p/A"))

        def spelt(path):
            whole = str(self.folder / path)
            return "Z:" + whole.replace("/", "\\") if IS_WINDOWS else whole

        self.run_other("--output", spelt("other/a/b/"), spelt("in/"))
        self.assertEqual(list(digests_in("other")), ["a/b/classes.dex"])
        result = self.run_other("--lib", spelt("sdk/android.jar"), spelt("in"), status=1)
        self.assertIn(b"api-versions.xml", result.stderr)


class Outputs(FilesCase):
    def test_merge_in_place_replaces_and_removes_files_that_are_mapped(self):
        for number, name in enumerate(("", "2")):
            large = ClassFile(f"C{number}")
            for index in range(4000):
                large.field(f"field{index}")
            self.same("--output", "part", self.jar(large))
            for build in ("native", "other"):
                self.write(f"{build}/out/classes{name}.dex",
                           Path(build, "part/classes.dex").read_bytes())
        self.same("--min-api", 21, "--output", "out", "out", self.jar(ClassFile("New")))
        self.assertEqual(os.listdir("other/out"), ["classes.dex"])

    def test_no_output_replaces_an_input_or_another_kind_of_file(self):
        jar = self.jar(ClassFile("A"))
        os.link("app.jar", "link.jar")
        self.write("notes.zip", zip_of({"notes.txt": "keep"}))
        for output, cause in (("link.jar", b"the input"), ("notes.zip", b"a file that is not")):
            self.assertIn(cause, self.same("--output", f"../{output}", jar, status=1).stderr)

    def test_earlier_output_inside_an_input_is_not_read(self):
        for build in ("native", "other"):
            self.write(f"{build}/in/A.class", ClassFile("A"))
        for _ in range(2):
            self.same("--output", "in/out", "in")

    def test_failure_among_many_threads_leaves_the_old_output(self):
        self.same("--output", "out", self.jar(ClassFile("A")))
        damaged = self.write("B.class", bytes(ClassFile("B"))[:-3])
        self.same("--thread-count", 8, "--min-api", 26, "--output", "out", GUAVA, f"../{damaged}",
                  status=1)

    def test_text_has_the_same_line_ends(self):
        self.assertNotIn(b"\r", self.same("--version").stdout)

    def test_times_and_memory(self):
        report = self.run_other("--print-memory", "--min-ms", "0.001", "--trace", "trace.json",
                                self.jar(ClassFile("A"))).stdout
        self.assertRegex(report, rb"Memory start: [1-9]")
        self.assertTrue(json.loads(Path("other/trace.json").read_text())["traceEvents"])


class Stacks(FilesCase):
    def test_deepest_input_that_is_allowed(self):
        nested = [ClassFile(f"N{i}") for i in range(200)]
        for cls in nested:
            cls.annotate(b"[\0\1" * 255 + b"s" + u2(cls.utf8("x")))
        chain = [ClassFile(f"C{i}", f"C{i + 1}") for i in range(990)]
        self.same("--thread-count", 4, "--min-api", 23, "--output", "out",
                  self.jar(*nested, *chain))
