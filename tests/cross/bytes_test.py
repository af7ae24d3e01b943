"""Another build of the compiler writes the same bytes as the native one."""

import gzip
import zipfile

from art.harness import layouts, machine, programs, reference
from art.harness.generated import random_programs
from art.harness.process import Unavailable
from case import CrossCase
from testing.programs import GUAVA, JAVA_HOME

JDK = ("--lib", JAVA_HOME)
LANG = machine.DEBIAN_JARS / "commons-lang3.jar"


class RealCode(CrossCase):
    def test_jars_in_both_modes(self):
        jars = [GUAVA, machine.debian_jar("ecj"), machine.kotlin_jar("kotlin-stdlib")]
        self.same("--release", "--min-api", 21, *JDK, "--output", "release", *jars)
        self.same("--debug", "--min-api", 30, *JDK, "--output", "debug.zip", *jars)

    def test_class_by_class_and_merged(self):
        flags = ("--min-api", 21, *JDK)
        self.same(*flags, "--file-per-class", "--checksums", "--globals-output", "globals",
                  "--desugar-graph-output", "graph.json", "--output", "parts", LANG)
        with zipfile.ZipFile(LANG) as jar:
            for name in ("StringUtils", "function/FailableFunction", "time/FastDateParser"):
                path = jar.extract(f"org/apache/commons/lang3/{name}.class")
                self.same(*flags, "--file-per-class", "--checksums", "--classpath", LANG,
                          "--globals-output", "globals", "--output", "parts", path)
        self.same("--min-api", 21, "--globals", "globals", "--output", "merged", "parts")

    def test_merge_of_an_app_into_several_files_and_a_container(self):
        app = machine.apk("appium-espresso-driver-9.3.6")
        self.same("--min-api", 26, "--output", "files", app)
        self.same("--min-api", 36, "--container", "--output", "container", "files")

    def test_reports(self):
        with zipfile.ZipFile(LANG) as jar:
            names = [name[:-6] for name in jar.namelist() if name.endswith("Utils.class")]
        profile = self.write("profile.txt", "".join(f"L{name};\n" for name in names))
        self.same("--release", "--min-api", 21, *JDK, "--output", "out", LANG,
                  "--art-profile", f"../{profile}", "profile.txt",
                  "--startup-profile", f"../{profile}", "--pg-map-output", "mapping.txt",
                  "--partition-map-output", "mapping.zip", "--build-metadata-output", "build.json",
                  "--dump-ir", "StringUtils.join")
        self.same("--min-api", 26, "--dumpinputtofile", "dump.zip", "--output", "out", LANG)


class Libraries(CrossCase):
    def shared(self, name):
        try:
            return machine.shared_data(name)
        except Unavailable as reason:
            return self.skipTest(str(reason))

    def test_desugared_library(self):
        for name in ("desugar_jdk_libs_nio", "desugar_jdk_libs_legacy"):
            configuration = self.shared(f"d8/desugared-library/{name}.json")
            self.same("--release", "--min-api", 21, *JDK, "--desugared-lib", configuration,
                      "--output", name, GUAVA)

    def test_api_levels(self):
        packed = self.shared("android/sdk/api-versions.xml.gz")
        self.write("sdk/data/api-versions.xml", gzip.decompress(packed.read_bytes()))
        self.write("sdk/android.jar", machine.android_jar().read_bytes())
        # The second compile finds the index in the cache.
        for mode in ("release", "debug"):
            self.same(f"--{mode}", "--min-api", 14, "--lib", "../sdk/android.jar",
                      "--output", mode, machine.aar("react-native"))


class TestPrograms(CrossCase):
    """These have the rare forms: every desugaring, large frames, and constants at their limits."""

    def test_written_and_random_programs(self):
        chosen = [*programs.written(), *map(random_programs.program, range(100))]
        reference.prepare(chosen)
        for api in (19, 24, 35):
            roots = {reference.classes(p) for p in chosen if p.min_api <= api}
            jar = layouts.write_jar(self.folder / "all.jar", layouts.class_files(*sorted(roots)))
            for mode in ("release", "debug"):
                with self.subTest(api=api, mode=mode):
                    self.same(f"--{mode}", "--min-api", api, "--lib", machine.jdk(25), "--force-ea",
                              "--file-per-class-file", "--globals-output", f"{mode}{api}-g.zip",
                              "--output", f"{mode}{api}.zip", jar)
