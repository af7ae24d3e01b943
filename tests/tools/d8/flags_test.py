"""Each flag of dexlab-d8, and the text files that flags name."""

import json
import re
import subprocess
import zipfile
from pathlib import Path

from case import TEXT_FORMS, CompilerCase, files_in, marker
from dex_files import Dex
from testing.class_files import ClassFile, u2
from testing.programs import JAVA_HOME, zip_of

A, B, C = (ClassFile(name).method("f") for name in ("p/A", "p/Bé", "q/C"))


class Usage(CompilerCase):
    def test_version(self):
        self.assertRegex(self.succeed("--version").stdout, r"\Adexlab-d8 \d+\.\d+\.\d+\n\Z")

    def test_every_flag_in_the_help_is_accepted(self):
        flags = set(re.findall(r"--[a-z-]+", self.succeed("--help").stdout))
        self.assertGreater(len(flags), 25)
        for flag in flags:
            self.assertNotRegex(self.run_compiler(flag).stderr, "unknown flag|does not support")

    def test_no_input(self):
        self.refuse([], "there is no input; see --help")

    def test_other_flags_of_d8_are_refused_by_name(self):
        self.refuse([self.save(A), "--classfile"], "--classfile is a flag of D8 that dexlab-d8")

    def test_mistakes(self):
        for arguments, message in [
            ("--fast", "unknown flag --fast; see --help"),
            ("--min-api=21", "unknown flag '--min-api=21': a value is an argument of its own"),
            ("--output", "--output needs a value"),
            ("--output --release", "--output needs a value"),
            ("--output a --output b", "--output is given twice"),
            ("--min-api 0", "--min-api takes a number from 1 to"),
            ("--min-api 21x", "--min-api takes a number from 1 to 10000, not '21x'"),
            ("--thread-count -1", "--thread-count takes a number from 1 to"),
            ("--min-ms nan", "--min-ms takes a number"),
            ("--debug --release", "--debug and --release cannot be used together"),
            ("--container --min-api 35", "--container needs --min-api 36"),
            ("--file-per-class --container", "--file-per-class and --container cannot"),
            ("--globals-output g", "--globals-output needs --intermediate"),
            ("--intermediate --main-dex-list x", "--main-dex-list applies to final output"),
            ("--intermediate --startup-profile x", "--startup-profile applies to final output"),
            ("--min-api 22 --main-dex-list x", "--main-dex-list cannot be used with --min-api 22"),
            ("--min-api 20 --startup-profile x", "--startup-profile needs --min-api 21"),
            ("--map-diagnostics warning loud", "--map-diagnostics takes none, info, warning or"),
            ("--force-ah", "--force-ah needs a method"),
            ("--force-ea:a/b/C", "--force-ea:a/b/C: a scope is a class"),
        ]:
            with self.subTest(arguments):
                self.refuse([self.save(A), *arguments.split()], message)

    def test_empty_value_does_not_make_an_input_the_output(self):
        self.refuse(["--output", "", self.jar(A), self.save(C)], "--output needs a value")

    def test_defaults_are_debug_api_1_and_the_current_folder(self):
        self.succeed(self.save(A))
        found = marker(Dex(Path("classes.dex").read_bytes()))
        self.assertEqual((found["compilation-mode"], found["min-api"]), ("debug", 1))

    def test_min_api_may_have_a_minor_level(self):
        self.assertEqual(marker(self.dex("--min-api", "36.1", self.save(A)))["min-api"], 36)

    def test_only_debug_keeps_local_variables(self):
        path = self.save(ClassFile("A").method("f", "(I)V", lines=[(0, 7)], variables=[("count", "I")]))
        self.assertIn("count", self.dex("--debug", path).strings())
        self.assertNotIn("count", self.dex("--release", path).strings())


class Output(CompilerCase):
    def test_folder_is_created(self):
        self.succeed("--output", "new/sörtie dir", self.save(A))
        self.assertEqual(list(files_in("new")), ["sörtie dir/classes.dex"])

    def test_stale_dex_files_go_and_others_stay(self):
        for name in ("classes.dex", "classes2.dex", "classes3.dex", "mine.dex"):
            self.write(f"out/{name}", "old")
        self.succeed("--output", "out", self.save(A))
        self.assertEqual(list(files_in("out")), ["classes.dex", "mine.dex"])

    def test_archive_holds_what_a_folder_would(self):
        expected = self.compile(self.save(A))
        for name in ("out.zip", "out.JAR"):
            self.succeed("--output", name, self.save(A))
            with zipfile.ZipFile(name) as archive:
                self.assertEqual({entry: archive.read(entry) for entry in archive.namelist()}, expected)

    def test_other_file_is_refused(self):
        for name in ("classes.dex", self.write("notes.txt", "mine")):
            self.refuse(["--output", name, self.save(A)], f"{name}: the output must be a directory")


class TextFiles(CompilerCase):
    def check_forms(self, text, *arguments):
        """`arguments` name the file "list"."""
        self.write("list", text)
        expected = self.compile(*arguments)
        for name, form in TEXT_FORMS.items():
            self.write("list", form(text))
            self.assertEqual(self.compile(*arguments), expected, name)
        self.write("list", text.encode("utf-16"))
        self.refuse(arguments, "list: is UTF-16 or binary; save it as UTF-8")
        return {name: Dex(content).classes() for name, content in expected.items()}

    def test_argument_file(self):
        text = f"--release\n--min-api\n21\n{self.jar(A, name='my äpp.jar')}\n"
        self.assertEqual(self.check_forms(text, "@list"), {"classes.dex": ["p/A"]})
        self.write("list", text)
        self.assertEqual(self.compile("@list"), self.compile(*text.splitlines()))

    def test_argument_file_mistakes(self):
        self.refuse(["@gone"], "gone: cannot open")
        self.refuse(["@" + self.write("list", "@list")], "list: argument files cannot name others")
        self.refuse(["@" + self.write("list", "--min-api 21")], ".* has its own line in an @argfile")

    def test_main_dex_list(self):
        files = self.check_forms("q/C.class\n# Why\np/Bé.class\n", "--main-dex-list", "list",
                                 self.jar(A, B, C))
        self.assertEqual(files, {"classes.dex": ["p/Bé", "q/C"], "classes2.dex": ["p/A"]})

    def test_main_dex_list_mistakes(self):
        arguments = ["--main-dex-list", "list", self.jar(A)]
        for line in ("p.A", "p.A.class", r"p\A.class", "p/*.class"):
            self.write("list", f"p/A.class\n{line}\n")
            self.refuse(arguments, "list:2: expected a class as in a/b/C.class")
        self.write("list", "p/Bé.class".encode("latin-1"))
        self.refuse(arguments, "list:1: the line is not UTF-8")
        self.write("list", "p/Gone.class")
        self.assertIn("warning: list: the program has no class p.Gone", self.succeed(*arguments).stderr)

    def test_startup_profile(self):
        text = "HSPLq/C;->f()V\n# Why\nLandroid/app/Activity;\n[I\nLp/Bé;\n"
        files = self.check_forms(text, "--min-api", 21, "--startup-profile", "list", self.jar(A, B, C))
        self.assertEqual(files, {"classes.dex": ["p/Bé", "q/C"], "classes2.dex": ["p/A"]})

    def test_startup_profile_mistakes(self):
        for line in ("p.A", "Lp/**;", "Lp/A", "HSPLp/A;->f()V Lq/C;", "Lp/A;->"):
            self.refuse(["--min-api", 21, "--startup-profile", self.write("list", line), self.jar(A)],
                        "list:1: expected a rule")
        result = self.succeed("--min-api", 21, "--startup-profile", self.write("list", "Lq/C;"), self.jar(A))
        self.assertIn("warning: list: names no class of the program", result.stderr)


class JavaFeatures(CompilerCase):
    SOURCE = """
        interface Greeter { default String greet() { return "hello"; } }
        class One implements Greeter { Runnable task = () -> {}; String s = "a".repeat(hashCode()); }
        class Two { String s = "a".repeat(hashCode()); }
        record Pair(int left) {}
        class Checked { static void f(int n) { assert n > 0 : "not positive"; } }
        """

    def setUp(self):
        super().setUp()
        if not hasattr(JavaFeatures, "classes"):
            source = self.write("Source.java", self.SOURCE)
            subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-d", "made", source], check=True)
            JavaFeatures.classes = files_in("made")
        for name, content in JavaFeatures.classes.items():
            self.write(name, content)

    def test_class_path_and_library_take_every_kind_of_input(self):
        greeter = {"Greeter.class": self.classes["Greeter.class"]}
        self.write("folder/Greeter.class", greeter["Greeter.class"])
        self.write("a.jar", zip_of(greeter))
        self.write("a.aar", zip_of({"AndroidManifest.xml": "", "classes.jar": zip_of(greeter)}))
        self.write("a.dex", self.dex("--min-api", 24, "Greeter.class"))
        self.succeed("--min-api", 24, "--output", "merged", "Greeter.class")
        self.succeed("--min-api", 24, "--file-per-class", "--output", "per-class", "Greeter.class")
        for flag in ("--classpath", "--lib"):
            for path in ("Greeter.class", "folder", "a.jar", "a.aar", "a.dex", "merged", "per-class"):
                dex = self.dex("--lib", JAVA_HOME, flag, path, "One.class")
                self.assertNotIn("Greeter", dex.classes())
                self.assertEqual("$default$greet" in dex.strings(), flag == "--classpath", (flag, path))

    def test_compressed_jdk_image_is_refused(self):
        subprocess.run([JAVA_HOME / "bin/jlink", "-J-XX:TieredStopAtLevel=1", "--compress=2",
                        "--add-modules", "java.base", "--output", "jdk"], check=True)
        self.refuse(["--lib", "jdk", "One.class"], ".*jdk/lib/modules: a compressed image cannot")

    def test_missing_class_is_a_warning_whose_level_can_be_mapped(self):
        def messages(*flags):
            return self.succeed("--lib", JAVA_HOME, *flags, "One.class").stderr

        self.assertRegex(messages(), r"\Adexlab-d8: warning: One.class: class Greeter was not found")
        self.assertRegex(messages("--map-diagnostics", "warning", "info"), r"\Adexlab-d8: info: One")
        self.assertEqual(messages("--map-diagnostics", "warning", "none"), "")
        kind = "com.android.tools.r8.errors.InterfaceDesugarMissingTypeDiagnostic"
        self.assertEqual(messages(f"--map-diagnostics:{kind}", "warning", "none"), "")
        self.assertIn("warning: ", messages("--map-diagnostics:Another", "warning", "none"))

    def test_warning_mapped_to_error_writes_nothing(self):
        result = self.run_compiler("--map-diagnostics", "warning", "error", "--output", "out", "One.class")
        self.assertEqual(result.returncode, 1)
        self.assertIn("error: One.class: class Greeter was not found", result.stderr)
        self.assertFalse(Path("out").exists())

    def test_errors_cannot_be_lowered(self):
        self.refuse(["--map-diagnostics", "error", "none", "Two.class", "Two.class"], ".*defined twice")

    def test_no_desugaring(self):
        dex = self.dex("--no-desugaring", "--min-api", 26, "One.class")
        self.assertEqual(dex.classes(), ["One"])
        self.assertIn("invoke-custom", self.dexdump(dex, "-d"))

    def test_no_desugaring_refuses_what_the_api_level_lacks(self):
        self.refuse(["--no-desugaring", "--min-api", 25, "One.class"], "One.class: .*26")
        self.refuse(["--no-desugaring", "--min-api", 23, "Greeter.class"], "Greeter.class: .*greet.*24")

    def test_assertion_flags(self):
        for flags, present, absent in [
            ("", None, "not positive"),
            ("--force-enable-assertions", "not positive", "desiredAssertionStatus"),
            ("--force-ea:Checked", "not positive", "desiredAssertionStatus"),
            ("--force-ea:...", "not positive", "desiredAssertionStatus"),
            ("--force-ea:other...", None, "not positive"),
            ("--force-ea --force-disable-assertions:Checked", None, "not positive"),
            ("--force-ea --force-da:Two", "not positive", None),
            ("--force-passthrough-assertions", "desiredAssertionStatus", None),
            ("--force-pa:Checked", "desiredAssertionStatus", None),
            ("--force-assertions-handler:a.Log.report", "report", "desiredAssertionStatus"),
            ("--force-ah:a.Log.report:Two", None, "report"),
        ]:
            strings = self.dex("--release", *flags.split(), "Checked.class").strings()
            self.assertIn(present, [*strings, None], flags)
            self.assertNotIn(absent, strings, flags)

    def test_file_per_class_separates_helpers(self):
        files = self.compile("--file-per-class", "--lib", JAVA_HOME, "Greeter.class", "One.class")
        self.assertLessEqual({"Greeter.dex", "Greeter$-CC.dex", "One.dex"}, set(files))
        for name, content in files.items():
            self.assertEqual(Dex(content).classes(), [name.removesuffix(".dex")])

    def test_file_per_class_file_keeps_helpers_with_their_class(self):
        files = self.compile("--file-per-class-file", "--lib", JAVA_HOME, "Greeter.class", "One.class")
        self.assertEqual(list(files), ["Greeter.dex", "One.dex"])
        self.assertEqual(sorted(Dex(files["Greeter.dex"]).classes()), ["Greeter", "Greeter$-CC"])

    def test_same_helper_in_two_inputs_is_merged(self):
        flags = ["--lib", JAVA_HOME, "--classpath", "."]
        one, two = (self.dex(*flags, f"{name}.class") for name in ("One", "Two"))
        self.assertTrue(set(one.classes()) & set(two.classes()))
        merged = self.dex(self.write("one.dex", one), self.write("two.dex", two))
        self.assertEqual(sorted(merged.classes()), sorted({*one.classes(), *two.classes()}))

    def test_same_helper_of_d8_in_two_intermediate_inputs_is_merged(self):
        tag = "Lcom/android/tools/r8/annotations/SynthesizedClassV2;"
        helper = ClassFile("A$0")
        helper.attributes.append(helper.attribute("RuntimeInvisibleAnnotations", u2(1, helper.utf8(tag), 0)))
        intermediate = self.dex("--intermediate", self.save(helper))
        self.assertIn(tag, intermediate.strings())
        merged = self.dex(self.write("one.dex", intermediate), self.write("two.dex", intermediate))
        self.assertEqual(merged.classes(), ["A$0"])
        self.assertNotIn(tag, merged.strings())
        self.assertNotIn("intermediate", marker(merged))

    def test_globals(self):
        tag = "com/android/tools/r8/RecordTag"
        self.refuse(["--intermediate", "Pair.class"], "Pair.class: .* needs --globals-output")
        for mode, place in [("--intermediate", "one.globals"), ("--intermediate", "all.zip"),
                            ("--file-per-class-file", "globals"), ("--file-per-class-file", "each.zip")]:
            self.succeed(mode, "--globals-output", place, "--output", "pair.zip", "Pair.class")
            self.assertIn(tag, self.dex("--globals", place, "--globals", place, "pair.zip").classes())
        self.assertIn("pass the --globals-output", self.succeed("pair.zip").stderr)
        self.refuse(["--globals", self.jar(A), "pair.zip"], "app.jar: not a file of global synthetics")


class DumpIr(CompilerCase):
    def dumped(self, output: str) -> list[str]:
        return re.findall(r"(?m)^# method (.*)", output)

    def test_prints_each_pass_of_matching_methods_and_keeps_the_output(self):
        jar = self.jar(ClassFile("a/B").method("f", "(I)V").method("f").method("g", "(I)V"), C)
        expected = self.compile(jar)
        result = self.succeed("--dump-ir", "a.B.f(int)", "--output", "dumped", jar)
        self.assertEqual((self.dumped(result.stdout), result.stderr), (["a.B.f(int)"], ""))
        self.assertRegex(result.stdout, "(?s)# after build.*return.*# after select-instructions")
        self.assertEqual(files_in("dumped"), expected)

    def test_order_is_that_of_the_inputs(self):
        names = [f"C{i}" for i in range(300, 0, -1)]
        jar = self.jar(*(ClassFile(name).method("f") for name in names))
        for threads in (1, 8):
            output = self.succeed("--dump-ir", ".f(", "--thread-count", threads, jar).stdout
            self.assertEqual(self.dumped(output), [f"{name}.f()" for name in names])

    def test_dump_ends_with_a_method_that_is_refused(self):
        pops_nothing = ClassFile("Bad").method("f", code=b"\x57\xb1")
        result = self.run_compiler("--dump-ir", ".f(", self.jar(A, pops_nothing, C))
        self.assertEqual(result.returncode, 1)
        self.assertEqual(self.dumped(result.stdout), ["p.A.f()", "Bad.f()"])

    def test_text_that_matches_nothing_gets_a_warning(self):
        for text, path in [("p/A", self.save(A)), ("p.A", self.write("a.dex", self.dex_of(A)))]:
            result = self.succeed("--dump-ir", text, path)
            self.assertEqual(result.stdout, "")
            self.assertIn(f"warning: --dump-ir: no compiled method has '{text}'", result.stderr)


class Reports(CompilerCase):
    def phases(self, *arguments):
        """Each phase of the report, as the titles that lead to it."""
        heading, _root, *lines = self.succeed("--print-times", *arguments).stdout.splitlines()
        self.assertEqual(heading, "Recorded timings:")
        path, found = [], set()
        for line in lines:
            indent, title = re.match(r"( +)- (?:MERGE|(?:SLOWEST )?\(.*?%\)) (.*?): [\d.]+ms", line).groups()
            path[len(indent) // 2 - 1 :] = [title]
            found.add(" > ".join(path))
        return found

    def test_print_times_shows_each_phase_of_each_file(self):
        phases = self.phases("--min-ms", 0, "--main-dex-list", self.write("list", "p/A.class"),
                             self.write("a.dex", self.dex_of(A, B)))
        self.assertLessEqual({"Read", "Collect", "Distribute", "Write"}, phases)
        for file in ("classes.dex", "classes2.dex"):
            for step in ("Write codes", "Write remaining mixed sections", "Write indexed items"):
                self.assertIn(f"Write > Write files > {file} > {step}", phases)

    def test_thresholds_leave_phases_out(self):
        self.assertIn("Compile", self.phases("--min-ms", 0, self.save(A)))
        self.assertNotIn("Compile", self.phases("--min-ms", 10**6, self.save(A)))
        self.assertNotIn("Compile", self.phases("--min-ms", 0, "--min-percent", 100, self.save(A)))

    def test_print_memory(self):
        self.assertNotRegex(self.succeed("--print-times", self.save(A)).stdout, "(?i)memory")
        self.assertRegex(self.succeed("--print-memory", self.save(A)).stdout, "(?i)memory")

    def test_trace_that_cannot_be_written_leaves_no_output(self):
        self.refuse(["--trace", self.save(A) + "/trace.json", self.save(A)], "p/A.class/trace.json: ")

    def test_trace(self):
        self.assertEqual(self.compile("--trace", "trace.json", self.save(A)), self.compile(self.save(A)))
        events = json.loads(Path("trace.json").read_text())["traceEvents"]
        self.assertIn("Write codes", [event["name"] for event in events])
