"""dexlab-dexbuilder, run once."""

import zipfile

from case import BUILDER, ToolCase, saying
from testing.class_files import PUBLIC, ClassFile
from testing.programs import GUAVA, zip_of
from tools.d8.case import TEXT_FORMS, marker
from tools.d8.dex_files import Dex

MAP = "META-INF/metadata/synthetic-contexts.map"
SYNTHETIC = 0x1000


def helper(name: str) -> ClassFile:
    """As Google's Desugar writes one."""
    cls = ClassFile(name, access=PUBLIC | SYNTHETIC)
    cls.attributes.append(cls.attribute("com.android.tools.r8.SynthesizedClassV2", bytes(4)))
    return cls


class Layout(ToolCase):
    def test_resources_come_first_then_classes_in_the_order_of_the_jar(self):
        built = self.build(self.write("in.jar", zip_of({
            "z/Z.class": ClassFile("z/Z"), "z/": "", "z/text.txt": "text",
            "é/A.class": ClassFile("é/A"), "moved/B.class": ClassFile("B"),
            "META-INF/desugar_deps": "deps", MAP: "stale;z/Z\n", "module-info.class": "",
            "META-INF/versions/9/z/Z.class": ClassFile("z/Z"), "z/Z.class.dex": "stale",
        })))
        self.assertEqual(list(built), ["z/", "z/text.txt", "META-INF/desugar_deps",
                                       "z/Z.class.dex", "é/A.class.dex", "moved/B.class.dex"])
        self.assertEqual(built["z/text.txt"], b"text")
        self.assertEqual(Dex(built["z/Z.class.dex"]).classes(), ["z/Z"])
        self.assertEqual(Dex(built["moved/B.class.dex"]).classes(), ["B"])
        with zipfile.ZipFile("built.zip") as archive:
            self.assertEqual({(e.compress_type, e.date_time) for e in archive.infolist()},
                             {(zipfile.ZIP_STORED, (1980, 1, 1, 0, 0, 0))})

    def test_a_jar_without_classes_gives_an_archive_too(self):
        self.assertEqual(self.build(self.write("in.jar", zip_of({}))), {})
        self.assertEqual(self.build(self.write("in.jar", zip_of({"a": "b"}))), {"a": b"b"})

    def test_the_map_names_only_contexts_that_the_sharder_will_visit(self):
        contexts = {
            "p/A$$ExternalSyntheticLambda0": "p/A", "p/A$B$0": "p/A$B", "p/A$-CC": "p/A",
            "p/A$B-IA": "p/A$B", "p/A$-CC$$ExternalSyntheticBackport1": "p/A",
        }
        others = [ClassFile("p/A"), ClassFile("p/A$B"), ClassFile("p/A$1", access=SYNTHETIC),
                  helper("p/Absent$-CC"), helper("Global")]
        built = self.build(self.jar(*map(helper, contexts), *others))
        self.assertEqual(list(built)[-1], MAP)
        self.assertEqual(built[MAP].decode(), "".join(f"{a};{b}\n" for a, b in contexts.items()))

    def test_threads_do_not_change_the_bytes(self):
        alone = self.build(GUAVA, "--min_sdk_version", 26, "--num-threads=1", *self.library())
        self.assertGreater(len(alone), 1000)
        self.assertEqual(
            self.build(GUAVA, "--min_sdk_version", 26, "--num-threads=5", *self.library()), alone)

    def library(self) -> list[str]:
        return ["--nowarnings", "--bootclasspath_entry", self.jar(name="empty.jar")]


class Flags(ToolCase):
    def test_mode_and_level(self):
        jar = self.jar(saying("A", "a"))
        for flags, mode, level in (
            ("", "debug", 23), ("--nolocals", "release", 23), ("--positions=lines", "debug", 23),
            ("--positions=throwing", "release", 23), ("--positions=important", "release", 23),
            ("--min_sdk_version 26 --nooptimize --no-optimize --verify-dex-file "
             "--no-verify-dex-file --show_flags --help", "debug", 26),
        ):
            with self.subTest(flags):
                found = marker(Dex(self.build(jar, *flags.split())["A.class.dex"]))
                self.assertEqual((found["compilation-mode"], found["min-api"]), (mode, level))

    def test_params_files(self):
        expected = self.build(self.jar(saying("A", "a"), name="it's a.jar"))
        for name, form in TEXT_FORMS.items():
            with self.subTest(name):
                self.write("params", form(f"--input_jar\nit's a.jar\n--output_zip\n{name}.zip\n"))
                self.succeed(BUILDER, "@params")
                with zipfile.ZipFile(f"{name}.zip") as archive:
                    self.assertEqual(archive.read("A.class.dex"), expected["A.class.dex"])

    def test_refusals_change_nothing(self):
        self.build(self.jar(saying("A", "a")), output="old.zip")
        self.write("cut.jar", zip_of({"A.class": bytes(ClassFile("A"))[:20]}))
        self.write("notes.txt", "mine")
        for arguments, message in (
            ("--output_zip old.zip", "--input_jar is missing"),
            ("--input_jar in.jar", "--output_zip is missing"),
            ("--input_jar --output_zip old.zip", "--input_jar needs a value"),
            ("--input_jar in.jar --output_zip old.zip --fast", "unknown flag --fast"),
            ("--input_jar in.jar --output_zip old.zip --nolocals=false", "takes no value"),
            ("--input_jar in.jar --output_zip old.zip --min_sdk_version 0x15", "takes a number"),
            ("--input_jar absent.jar --output_zip old.zip", "absent.jar: no such file"),
            ("--input_jar . --output_zip old.zip", "not a regular file"),
            ("--input_jar notes.txt --output_zip old.zip", "notes.txt: not a zip archive"),
            ("--input_jar cut.jar --output_zip old.zip", "cut.jar!A.class"),
            ("--input_jar old.zip --output_zip ./old.zip", "would overwrite"),
            ("--input_jar old.zip --output_zip in.jar", "would overwrite"),
            ("--input_jar in.jar --output_zip notes.txt", "would overwrite"),
            ("--input_jar in.jar --output_zip /dev/stdout", "must name a file"),
        ):
            with self.subTest(arguments):
                self.refuse(BUILDER, arguments, message)
