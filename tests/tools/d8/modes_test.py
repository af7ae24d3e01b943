"""The flags that change how the same program comes out, and the compression of archives."""

import zipfile

from case import declaring, files_in, marker
from dex_files import Dex
from sample_app import FLAGS, SampleCase
from testing.class_files import ClassFile, op


class PlatformBuild(SampleCase):
    def test_leaves_library_calls_and_says_so(self):
        result = self.succeed("--android-platform-build", *FLAGS, "--output", "out", "in")
        self.assertRegex(result.stderr,
                         r"\Adexlab-d8: warning: in/app/Greeter.class: app.Greeter.decorate"
                         r".*API 21 lack java.lang.String.repeat.*\n\Z")
        dex = self.dex("--android-platform-build", *FLAGS, "in",
                       "--map-diagnostics:IgnoredBackportMethodDiagnostic", "warning", "none")
        self.assertIn("Ljava/lang/String;.repeat", self.dexdump(dex, "-d"))
        self.assertIn("app/Greeter$-CC", dex.classes())
        self.assertIs(marker(dex)["platform"], True)
        self.assertNotIn("Ljava/lang/String;.repeat", self.dexdump(self.dex(*FLAGS, "in"), "-d"))


class VerboseNames(SampleCase):
    FLAGS = ("--verbose-synthetic-names", *FLAGS, "--classpath", "in")

    def test_helpers_are_named_by_kind(self):
        files = self.compile("--file-per-class", *self.FLAGS, "in/app/Main.class",
                             "in/app/Greeter.class")
        self.assertEqual(list(files), [
            "app/Greeter$$ExternalSyntheticBackport0.dex", "app/Greeter$-CC.dex", "app/Greeter.dex",
            *(f"app/Main$$ExternalSyntheticLambda{i}.dex" for i in range(3)), "app/Main.dex"])
        self.succeed("--file-per-class", "--output", "out", self.save(ClassFile("app/Main")))
        self.assertEqual([name for name in files_in("out") if "Main" in name], ["app/Main.dex"])

    def test_name_of_an_input_is_avoided(self):
        taken = self.save(ClassFile("app/Main$$ExternalSyntheticLambda0"))
        self.assertIn("app/Main$$ExternalSyntheticLambda2",
                      self.dex(*self.FLAGS, "in", taken).classes())

    def test_shared_helpers_still_merge(self):
        whole = self.dex(*self.FLAGS, "in")
        shared = [name for name in whole.classes() if "/-$" in name]
        self.assertRegex(" ".join(shared), r"\Aapp/-\$\w{11}\$\$ExternalSyntheticLambda "
                                           r"dexlab/-\$\w{11}\$\$ExternalSyntheticBackport\Z")
        other = ClassFile("Other")
        repeat = other.member("java/lang/String", "repeat", "(I)Ljava/lang/String;")
        other.method("f", "(Ljava/lang/String;I)Ljava/lang/String;",
                     b"\x2a\x1b" + op(0xb6, repeat) + b"\xb0")
        self.write("other.dex", self.dex(*self.FLAGS, self.save(other)))
        self.assertEqual(self.dex(self.write("whole.dex", whole), "other.dex").classes(),
                         ["Other", *whole.classes()])


class LinearAlloc(SampleCase):
    def test_class_stays_in_the_file_of_its_supertype(self):
        jar = self.jar(ClassFile("Start"), ClassFile("a/Base"), *declaring("fields", 70000),
                       ClassFile("z/Derived", "a/Base"), ClassFile("z/Later", "Start"))

        def first_file(*flags):
            files = self.compile("--release", "--main-dex-list", self.write("list", "Start.class"),
                                 *flags, jar)
            self.assertEqual(sum(len(Dex(content).classes()) for content in files.values()), 22)
            return {name for name in Dex(files["classes.dex"]).classes() if name[0] != "p"}

        self.assertEqual(first_file(), {"Start", "a/Base"})
        self.assertEqual(first_file("--optimize-multidex-for-linearalloc"),
                         {"Start", "a/Base", "z/Derived", "z/Later"})


class Archives(SampleCase):
    def test_are_deflated_whatever_the_threads(self):
        for threads in (1, 4):
            self.succeed("--file-per-class", *FLAGS, "--thread-count", threads, "--globals-output",
                         f"{threads}/globals.zip", "--output", f"{threads}/dex.zip", "in")
        self.assertEqual(files_in("1"), files_in("4"))
        for name in files_in("1"):
            with zipfile.ZipFile(f"1/{name}") as archive:
                self.assertIsNone(archive.testzip())
                self.assertEqual({entry.compress_type for entry in archive.infolist()},
                                 {zipfile.ZIP_DEFLATED})
