"""dexlab-dexmerger, run once."""

import zipfile

from case import MERGER, ToolCase, entries_of, saying
from testing.class_files import PUBLIC, ClassFile
from testing.programs import BUILD, JAVA_HOME, zip_of
from tools.d8.case import TEXT_FORMS, declaring
from tools.d8.dex_files import Dex

SYNTHETIC = 0x1000


class Merger(ToolCase):
    def archive(self, name: str, *classes: ClassFile, flags=()) -> str:
        self.build(self.jar(*classes), *flags, output=name)
        return name

    def test_the_first_of_two_classes_wins_with_its_helpers(self):
        for name, extra in (("first", False), ("second", True)):
            helper = saying("-$$Lambda$A", f"helper of {name}", access=PUBLIC | SYNTHETIC)
            if extra:
                helper.method("more")
            self.archive(f"{name}.zip", saying("A", name), helper, ClassFile(f"p/{name}"))
        for winner, loser in (("first", "second"), ("second", "first")):
            dex = Dex(self.merge("--input", f"{winner}.zip", "-i", f"{loser}.zip")["classes.dex"])
            self.assertCountEqual(dex.classes(), ["A", "-$$Lambda$A", "p/first", "p/second"])
            texts = {text for name in (winner, loser) for text in (name, f"helper of {name}")}
            self.assertEqual(texts & set(dex.strings()), {winner, f"helper of {winner}"})

    def test_resources_do_not_hide_classes(self):
        self.write("in.jar", zip_of({
            "assets/A.class": ClassFile("assets/A"), "res/B.class": ClassFile("res/B"),
            "AndroidManifest.xml": "", "classes.jar": zip_of({"C.class": ClassFile("C")}),
        }))
        self.build("in.jar")
        merged = self.merge("--input", "built.zip")
        self.assertEqual(list(merged), ["classes.dex"])
        self.assertEqual(Dex(merged["classes.dex"]).classes(), ["assets/A", "res/B"])
        with zipfile.ZipFile("merged.zip") as archive:
            self.assertEqual(archive.infolist()[0].compress_type, zipfile.ZIP_DEFLATED)

    def test_names_of_the_dex_files(self):
        for name in ("1.shard.zip", "d/12.shard.zip", "a,b.zip"):
            self.archive(name, ClassFile("A"))
        self.archive("empty.zip")
        for flags, expected in (
            ("--input 1.shard.zip --multidex=given_shard", ["classes.dex"]),
            ("--input=d/12.shard.zip --multidex GIVEN_SHARD --verbose", ["classes12.dex"]),
            ("--input d/12.shard.zip --multidex=given_shard --dex_prefix x", ["x12.dex"]),
            ("--input empty.zip,1.shard.zip --noverbose", ["classes.dex"]),
            ("--input a,b.zip --verbose=false", ["classes.dex"]),
            ("--input empty.zip --multidex minimal", []),
        ):
            with self.subTest(flags):
                self.assertEqual(list(self.merge(*flags.split())), expected)
        self.succeed(MERGER, "--input", "1.shard.zip")
        self.assertEqual(list(entries_of("classes.dex.jar")), ["classes.dex"])

    def test_a_program_that_needs_two_files(self):
        self.archive("1.zip", *declaring("methods", 70000))
        self.write("list.txt", "p/C17.class\n")
        for flags in ("minimal", "best_effort --min_sdk_version 23 --main-dex-list list.txt"):
            merged = self.merge("--input", "1.zip", "--multidex", *flags.split())
            self.assertEqual(list(merged), ["classes.dex", "classes2.dex"])
            self.assertIn("p/C00", Dex(merged["classes.dex"]).classes())
        merged = self.merge("-i", "1.zip", "--multidex=minimal", "--main-dex-list", "list.txt")
        self.assertEqual(Dex(merged["classes.dex"]).classes(), ["p/C17"])
        for flags in ("", "--multidex=given_shard", "--multidex=off --min_sdk_version 23",
                      "--multidex=minimal --min_sdk_version 19"):
            self.refuse(MERGER, f"-i 1.zip {flags}", "would not fit in one DEX file")

    def test_without_a_level_the_inputs_decide(self):
        self.archive("new.zip", ClassFile("A"), flags=["--min_sdk_version", 26])
        merged = self.merge("-i", "new.zip", "--multidex=minimal")
        self.assertEqual(merged["classes.dex"][4:7], b"038")
        self.refuse(MERGER, "-i new.zip --min_sdk_version 21", "DEX version 038")

    def test_global_classes(self):
        self.jar(ClassFile("R", superclass="java/lang/Record", version=60), name="record.jar")
        self.succeed(BUILD / "bin/dexlab-d8", "--intermediate", "--output", "unused.zip",
                     "--globals-output", "all.globals", "--lib", JAVA_HOME, "record.jar")
        self.archive("a.zip", ClassFile("A"))
        merged = self.merge("--input", "a.zip", "--global_synthetics_path", "all.globals")
        self.assertIn("com/android/tools/r8/RecordTag", Dex(merged["classes.dex"]).classes())

    def test_params_files_have_the_quotes_of_a_shell(self):
        expected = self.merge("--input", self.archive("it's a.zip", ClassFile("A")))
        for name, form in TEXT_FORMS.items():
            with self.subTest(name):
                self.write("params", form(f"--input\n'it'\\''s a.zip'\n-o '{name}.zip'\n"))
                self.succeed(MERGER, "@params")
                self.assertEqual(entries_of(f"{name}.zip"), expected)

    def test_params_files_may_have_an_argument_a_line(self):
        expected = self.merge("--input", self.archive("my a.zip", ClassFile("A")))
        self.write("params", "--input\nmy a.zip\n--multidex off\n--output\nthe out.zip\n")
        self.succeed(MERGER, "@params")
        self.assertEqual(entries_of("the out.zip"), expected)

    def test_refusals_change_nothing(self):
        self.build(self.jar(ClassFile("B")), "--min_sdk_version", 26, output="new.zip")
        self.write("notes.zip", zip_of({"notes.txt": "mine"}))
        self.write("app.apk", zip_of({"classes.dex": "dex", "AndroidManifest.xml": "mine"}))
        self.archive("a.zip", ClassFile("A"))
        self.write("cut.zip", zip_of({"A.class.dex": "dex\n035\0"}))
        self.write("params", "--input 'a.zip")
        for arguments, message in (
            ("--multidex minimal", "--input is missing"),
            ("a.zip", "follows no flag"),
            ("-i a.zip -o notes.zip", "notes.zip.*a DEX archive"),
            ("-i a.zip -o app.apk", "app.apk.*a DEX archive"),
            ("-i new.zip --min_sdk_version 21", "needs --min_sdk_version 26"),
            ("@params", "params: a quote is not closed"),
            ("-i a.zip --multidex native", "--multidex takes"),
            ("-i a.zip --multidex given_shard", "must begin with a number"),
            ("-i a.zip -i a.zip --multidex given_shard", "exactly one --input"),
            ("-i a.zip --main-dex-list params", "needs --multidex"),
            ("-i a.zip --set-max-idx-number=5", "unknown flag --set-max-idx-number"),
            ("-i cut.zip", "cut.zip!A.class.dex"),
            ("-i params", "params: not a zip archive"),
            ("-i a.zip -o a.zip", "would overwrite"),
        ):
            with self.subTest(arguments):
                self.refuse(MERGER, arguments, message)
