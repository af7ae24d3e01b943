"""What AOSP's build passes beyond D8's own flags."""

from case import CompilerCase
from testing.class_files import ClassFile
from testing.programs import zip_of

PROPERTY = "-JDcom.android.tools.r8."


class Soong(CompilerCase):
    def test_only_the_class_files_of_the_jar_are_read(self):
        old = bytes(self.dex_of(ClassFile("A"), ClassFile("Old")))
        self.write("in.jar", zip_of({
            "A.class": ClassFile("A"), "classes.dex": old, "AndroidManifest.xml": "",
            "classes.jar": zip_of({"Nested.class": ClassFile("Nested")}),
        }))
        self.assertEqual(self.dex("--no-dex-input-jar", "in.jar").classes(), ["A"])
        self.write("dex.jar", zip_of({"classes.dex": old}))
        self.assertEqual(self.compile("--no-dex-input-jar", "dex.jar"), {})
        self.refuse(["--no-dex-input-jar", self.write("a.dex", old)], "a.dex: not a zip archive")

    def test_an_api_database_beside_the_library_is_not_read(self):
        self.write("sdk/data/api-versions.xml", "damaged")
        flags = ["--lib", self.jar(name="sdk/android.jar")]
        jar = self.jar(ClassFile("A"))
        self.refuse([*flags, jar], "sdk/data/api-versions.xml")
        self.dex(*flags, "--no-dex-input-jar", jar)
        self.dex(*flags, f"{PROPERTY}disableApiModeling=1", jar)

    def test_flags_for_the_jvm(self):
        jar = self.jar(ClassFile("A"))
        self.assertEqual(self.compile("-JXmx4096M", "-JDa=b", "--info", jar), self.compile(jar))
        for level, version in ((35, b"039"), (36, b"041")):
            dex = self.dex(f"{PROPERTY}dexContainerExperiment", "--min-api", level, jar)
            self.assertEqual(bytes(dex)[4:7], version)
        self.assertEqual(self.succeed(f"{PROPERTY}new=1", jar).stderr,
                         f"dexlab-d8: warning: {PROPERTY}new=1 has no effect on dexlab-d8\n")

    def test_partial_compiles_are_refused(self):
        self.refuse(["--no-dex-input-jar", self.jar(), "--packages", "a.rsp"],
                    "--packages .*SOONG_PARTIAL_COMPILE=false")
