"""Nothing is dropped, left stale or overwritten; links, pipes and changing inputs."""

import json
import os
import resource
import signal
import subprocess
import time
import zipfile
from pathlib import Path

from case import COMPILER, CompilerCase, files_in
from dex_files import Dex
from testing.class_files import ClassFile
from testing.programs import GUAVA, IS_SANITIZED, JAVA_HOME, TIMEOUT, zip_of

A, B, C = (ClassFile(name).method("f") for name in ("p/A", "p/B", "q/C"))


def classes_in(path):
    return Dex(Path(path).read_bytes()).classes()


class NothingIsDropped(CompilerCase):
    def test_class_files_make_an_archive_a_jar(self):
        for mark in ("AndroidManifest.xml", "BundleConfig.pb"):
            jar = zip_of({mark: "", "classes.dex": self.dex_of(A), "p/B.class": B})
            self.assertEqual(self.dex(self.write("a.jar", jar)).classes(), ["p/A", "p/B"])

    def test_dex_among_the_resources_of_an_aar(self):
        aar = zip_of({"AndroidManifest.xml": "", "classes.jar": zip_of({"p/A.class": A}),
                      "res/raw/plugin.dex": self.dex_of(B)})
        self.assertEqual(self.dex(self.write("a.aar", aar)).classes(), ["p/A"])

    def test_aar_with_stray_code(self):
        jars = {"classes.jar": zip_of({"p/A.class": A}), "libs/c.jar": zip_of({"q/C.class": C})}
        for stray in ({"B.class": B}, {"b.dex": self.dex_of(B)}, {"classes.dex": self.dex_of(B)}):
            for manifest in ({"AndroidManifest.xml": ""}, {}):
                aar = self.write("a.aar", zip_of({**manifest, **jars, **stray}))
                self.assertEqual(self.dex(aar).classes(), ["p/A", "p/B", "q/C"])

    def test_packages_named_like_folders_of_data(self):
        for name in ("res/B", "assets/B"):
            jar = zip_of({"AndroidManifest.xml": "", f"{name}.class": ClassFile(name)})
            self.assertEqual(self.dex(self.write("a.jar", jar)).classes(), [name])

    def test_extensions_in_upper_case(self):
        jar = zip_of({"p/A.CLASS": A, "B.DEX": self.dex_of(B)})
        self.assertEqual(self.dex(self.write("a.jar", jar)).classes(), ["p/A", "p/B"])

    def test_code_that_is_not_read_is_named(self):
        self.jar(A, name="libs/a.jar")
        self.write("all.zip", zip_of({"a.jar": zip_of({"p/A.class": A})}))
        self.write("a.apk", zip_of({"AndroidManifest.xml": "", "classes.dex": self.dex_of(A),
                                    "more.dex": self.dex_of(B)}))
        for path, unread in (("libs", "a.jar"), ("all.zip", "a.jar"), ("a.apk", "more.dex")):
            self.assertIn(f"warning: {path}: {unread} is not read",
                          self.succeed(path, self.save(C)).stderr)

    def test_broken_link_in_a_folder(self):
        self.save(A)
        os.symlink("gone", "p/B.class")
        self.refuse(["p"], "p/B.class: cannot open: No such file")


class NothingIsStale(CompilerCase):
    def test_no_classes_leave_no_dex(self):
        self.succeed("--output", "out", self.save(A))
        self.succeed("--output", "out", self.write("resources.jar", zip_of({"a.txt": ""})))
        self.assertEqual(os.listdir("out"), [])

    def test_numbers_with_gaps(self):
        for flags in ([], ["--container"]):
            for name in ("classes3.dex", "classes10.dex", "classes02.dex"):
                self.write(f"out/{name}", "old")
            self.succeed(*flags, "--output", "out", self.save(A))
            self.assertEqual(list(files_in("out")), ["classes.dex", "classes02.dex"])

    def test_helpers_that_a_class_no_longer_has(self):
        self.write("V.java", """
            interface Other { default void f() {} }
            class V {
              interface I { default void f() {} }
              static class N { private N() {} }
              Object made = new N();
              Runnable plain = () -> {};
              Runnable stored = (Runnable & java.io.Serializable) () -> {};
            }""")
        subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-d", "in", "V.java"], check=True)

        def build(mode, output, *inputs):
            self.succeed(mode, "--lib", JAVA_HOME, "--output", output, *inputs)
            return set(files_in(output))

        old = build("--file-per-class", "out", "in")
        self.assertLessEqual({"V-IA.dex", "V$I$-CC.dex", "Other$-CC.dex"}, old)
        of_v = {name for name in old if name.startswith(("V$-", "V-"))}
        self.assertGreaterEqual(len(of_v), 3)
        self.assertEqual(build("--file-per-class", "out", self.save(ClassFile("V"))), old - of_v)

        self.assertEqual(build("--file-per-class", "out", "in"), old)
        self.assertEqual(build("--file-per-class-file", "out", "in"),
                         {"Other.dex", "V.dex", "V$I.dex", "V$N.dex"})
        self.succeed("--output", "merged.zip", "out")

    def test_classes_that_only_look_like_helpers_stay(self):
        names = ("A$-0", "A$-CC", "A$-x7Y", "A-IA")
        jar = self.jar(A, *(ClassFile(f"p/{name}", access=0x1000) for name in names))
        self.succeed("--file-per-class", "--output", "out", jar)
        before = set(files_in("out"))
        self.assertEqual(len(before), 5)
        for mode in ("--file-per-class", "--file-per-class-file"):
            for class_path in (["--classpath", jar], []):
                self.succeed(mode, *class_path, "--output", "out", self.save(A))
                self.assertEqual(set(files_in("out")), before)

    def test_globals_that_are_no_longer_needed(self):
        for name in ("p/A.globals", "p/B.globals", "classes.globals"):
            self.write(f"g/{name}", zip_of({"kind": "DEX"}))
        for mode in ("--file-per-class-file", "--intermediate"):
            self.succeed(mode, "--globals-output", "g", "--output", "out", self.save(A))
        self.assertEqual(list(files_in("g")), ["p/B.globals"])


class NothingIsOverwritten(CompilerCase):
    def keeps(self, arguments, message):
        before = files_in(".")
        self.refuse(arguments, message)
        self.assertEqual(files_in("."), before)

    def test_input_under_any_name(self):
        self.jar(A, name="real/a.jar")
        os.symlink("real", "folder")
        os.symlink("real/a.jar", "soft.jar")
        os.link("real/a.jar", "hard.jar")
        for name in ("real/a.jar", "folder/a.jar", "soft.jar", "hard.jar", "real/../real/a.jar"):
            for flag in ("--output", "--globals-output", "--trace"):
                self.keeps(["--intermediate", flag, name, "real/a.jar"],
                           f"{name}: {flag} would overwrite (an|the) input")

    def test_library_and_class_path_even_if_they_are_not_needed(self):
        self.succeed("--output", "b.zip", self.save(B))
        self.succeed("--output", "b", self.save(B))
        for source in (self.save(A), self.write("a.dex", self.dex_of(A))):
            for flag in ("--lib", "--classpath"):
                for path in ("b.zip", "b"):
                    self.keeps([flag, path, "--output", path, source], "b.* would overwrite an in")

    def test_stale_file_that_is_on_the_class_path(self):
        self.write("out/classes2.dex", self.dex_of(B))
        self.keeps(["--classpath", "out/classes2.dex", "--output", "out", self.save(A)],
                   "out/classes2.dex: --output would overwrite an input")

    def test_text_inputs(self):
        self.write("a.json", "p/A.class\n")
        for arguments in (["@a.json"], ["--main-dex-list", "a.json", self.save(A)]):
            self.keeps([*arguments, "--trace", "a.json"], "a.json: --trace would overwrite an in")

    def test_files_of_another_kind(self):
        self.jar(B, name="b.jar")
        self.write("sources.jar", zip_of({"B.java": ""}))
        self.write("app.zip", zip_of({"AndroidManifest.xml": "", "classes.dex": self.dex_of(B)}))
        self.write("B.java", "class B {}")
        os.symlink("B.java", "link.zip")
        os.symlink("B.java", "link.json")
        for flag, name in [("--output", "b.jar"), ("--output", "sources.jar"),
                           ("--output", "app.zip"), ("--output", "link.zip"),
                           ("--globals-output", "b.jar"), ("--globals-output", self.save(B)),
                           ("--globals-output", "B.java"), ("--trace", "b.jar"),
                           ("--trace", "B.java"), ("--trace", "link.json")]:
            self.keeps(["--intermediate", flag, name, self.save(A)],
                       f"{name}: {flag} would overwrite a file that is not")

    def test_archive_with_entries_that_no_compile_writes(self):
        dex = self.dex_of(B)
        for flag, entries in [("--output", {"notes.txt": "", "base.dex": dex}),
                              ("--output", {"classes.dex": dex, "res/a.png": ""}),
                              ("--output", {"base.dex": dex}),
                              ("--globals-output", {"kind": "DEX", "notes.txt": ""})]:
            self.keeps(["--intermediate", flag, self.write("a.zip", zip_of(entries)), self.save(A)],
                       f"a.zip: {flag} would overwrite a file that is not")

    def test_json_that_is_no_trace(self):
        for text in ('{"name":"x"}', "[1]", "// Settings\n{}", "\ufeff{}"):
            self.keeps(["--trace", self.write("a.json", text), self.save(A)],
                       "a.json: --trace would overwrite a file that is not a trace")

    def test_two_outputs_in_one_file(self):
        os.symlink("a.zip", "link.zip")
        for flags in ("--output a.zip --globals-output link.zip", "--output a.zip --trace ./a.zip",
                      "--output out --trace out/classes.dex"):
            self.keeps(["--intermediate", *flags.split(), self.save(A)], ".*two outputs would go")

    def test_earlier_output_is_replaced(self):
        for mode in ("--intermediate", "--file-per-class", "--intermediate"):
            for cls in (A, B):
                self.succeed(mode, "--output", "a.jar", "--globals-output", "g.zip",
                             "--trace", "t.json", self.save(cls))
        for _ in range(2):
            self.succeed("--intermediate", "--globals-output", "g", "--trace", "t", self.save(A))
        with zipfile.ZipFile("a.jar", "a") as archive:
            archive.writestr("resource.txt", "")
        self.keeps(["--output", "a.jar", "a.jar"], "a.jar: --output would overwrite an input")

    def test_merging_in_place_loses_nothing(self):
        for output in ("out", "out.zip"):
            self.succeed("--output", output, self.save(A))
            self.succeed("--output", output, output, self.save(B))
            self.succeed("--output", "merged", output)
            self.assertEqual(classes_in("merged/classes.dex"), ["p/A", "p/B"])

    def test_class_is_compiled_again_into_its_class_path(self):
        self.succeed("--file-per-class", "--output", "out", self.jar(A, B))
        self.succeed("--file-per-class", "--classpath", "out", "--output", "out", self.save(A))
        self.assertEqual(list(files_in("out")), ["p/A.dex", "p/B.dex"])


class Links(CompilerCase):
    def test_links_are_written_through(self):
        os.makedirs("out")
        self.write("store/old.dex", "old")
        links = {"out/classes.dex": "../store/old.dex", "t.json": "next.json",
                 "next.json": "store/new.json", "g": "store/new/"}
        for name, target in links.items():
            os.symlink(target, name)
        self.succeed("--output", "out", "--trace", "t.json", self.save(A))
        self.succeed("--output", "g", self.save(A))
        self.assertTrue(all(map(os.path.islink, links)))
        self.assertEqual(list(files_in("store")), ["new/classes.dex", "new.json", "old.dex"])
        self.assertEqual(classes_in("store/old.dex"), ["p/A"])

    def test_loop_of_links(self):
        os.symlink("a.zip", "a.zip")
        self.refuse(["--output", "a.zip", self.save(A)], "a.zip: cannot write: Too many levels")

    def test_modes_are_kept(self):
        for mode in (0o600, 0o666, 0o750):
            os.chmod(self.write("a.zip", "old"), mode)
            self.succeed("--output", "a.zip", self.save(A))
            self.assertEqual(os.stat("a.zip").st_mode & 0o777, mode)


class Pipes(CompilerCase):
    def shell(self, script):
        return subprocess.run(["bash", "-ec", script, COMPILER], capture_output=True,
                              timeout=TIMEOUT, check=True).stdout

    def test_process_substitution_as_every_input(self):
        self.shell(f"$0 --classpath <(cat {self.jar(C, name='c.jar')}) <(cat {self.save(A)}) "
                   f"@<(echo /dev/stdin) < <(cat {self.jar(B)})")
        self.assertEqual(classes_in("classes.dex"), ["p/A", "p/B"])

    def test_archive_to_standard_output(self):
        self.succeed("--output", "a.zip", self.save(A))
        self.assertEqual(self.shell("$0 --output /dev/stdout p"), Path("a.zip").read_bytes())

    def test_standard_output_that_is_a_file_is_appended_to(self):
        self.save(A)
        self.shell("echo before >log; { $0 --trace /dev/stdout p; echo end; } >>log")
        self.assertRegex(Path("log").read_text(), r'(?s)\Abefore\n{"traceEvents".*\nend\n\Z')

    def test_trace_to_a_named_pipe(self):
        os.mkfifo("pipe")
        trace = self.shell(f"cat pipe & $0 --trace pipe {self.save(A)}; wait")
        self.assertIn("traceEvents", json.loads(trace))

    def test_signal_ends_every_wait(self):
        os.mkfifo("pipe")
        for flags in ("", "--classpath", "--main-dex-list", "--output", "--trace",
                      "--intermediate --globals-output"):
            with subprocess.Popen([COMPILER, self.save(A), *flags.split(), "pipe"]) as process:
                while Path(f"/proc/{process.pid}/stat").read_text().split()[2] not in "SZ":
                    time.sleep(0.001)
                process.terminate()
                self.assertEqual(process.wait(TIMEOUT), -signal.SIGTERM, flags)
            self.assertEqual(list(Path().glob(".dexlab-*")), [])


class ChangingInputs(CompilerCase):
    def refuse_change(self, path, change, *arguments):
        """The compiler opens its arguments in order, and waits at the pipe that comes last."""
        os.mkfifo("last")
        command = [COMPILER, "--output", "new", *arguments, "last"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            with open("last", "wb") as pipe:
                change(path)
                pipe.write(bytes(C))
            said = process.communicate(timeout=TIMEOUT)[1]
        os.remove("last")
        self.assertEqual(process.returncode, 1, said)
        self.assertIn(f"error: {path}: the file changed while it was being read", said)
        self.assertFalse(Path("new").exists())

    def test_every_kind_of_input_and_change(self):
        large = ClassFile("p/A", interfaces=["p/B"])
        for i in range(4000):
            large.field(f"field{i}")
        jar = zip_of({"p/A.class": large, "p/B.class": B}, zipfile.ZIP_STORED)

        def rewrite(path):
            with open(path, "r+b") as file:
                file.write(Path(path).read_bytes().replace(b"field", b"other"))

        user = self.save(ClassFile("User", "p/A"))
        for change in (lambda path: os.truncate(path, 0), rewrite, os.remove):
            for path, content, arguments in [
                ("a.jar", jar, ["a.jar"]),
                ("a.dex", self.dex_of(large, min_api=24), ["a.dex"]),
                ("in/p/A.class", large, ["in"]),
                ("a.jar", jar, [user, "--lib", JAVA_HOME, "--classpath", "a.jar", "--classpath"]),
            ]:
                os.utime(self.write(path, content), (0, 0))
                self.refuse_change(path, change, *arguments)


class Resources(CompilerCase):
    def test_thread_count_is_never_exceeded(self):
        listed = self.write("list", "com/google/common/base/Optional.class")
        self.succeed("--min-api", 21, "--output", "guava.zip", GUAVA)
        os.mkfifo("pipe")
        for count in (1, 2, 3):
            command = [COMPILER, "--thread-count", str(count), "--main-dex-list", listed,
                       "--output", "pipe", "guava.zip"]
            with subprocess.Popen(command) as process, open("pipe", "rb") as pipe:
                # Threads last until the end, and the archive is more than a pipe holds.
                threads = len(os.listdir(f"/proc/{process.pid}/task"))
                pipe.read()
            self.assertEqual(process.returncode, 0)
            # ThreadSanitizer has a thread of its own.
            self.assertIn(threads, (count, count + IS_SANITIZED))

    def test_lack_of_memory_is_said_in_words(self):
        if IS_SANITIZED:
            self.skipTest("sanitizers need more address space than any limit")
        said = set()
        for megabytes in (16, 24, 48, 100, 400):
            limit = (megabytes << 20,) * 2
            result = self.run_compiler(
                "--min-api", 26, "--thread-count", 64, GUAVA,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit))
            said.add((result.returncode, result.stderr))
        self.assertEqual(said - {(0, "")}, {(1, "dexlab-d8: error: out of memory\n")})
