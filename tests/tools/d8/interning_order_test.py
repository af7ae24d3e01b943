"""Names are numbered as they are met, and that order must not reach the output."""

import random
import subprocess
import zipfile

from case import COMPILER, CompilerCase, files_in
from testing.programs import GUAVA, JAVA_HOME, zip_of

FLAGS = ["--release", "--min-api", "21", "--lib", JAVA_HOME, "--thread-count", "1"]


class ShuffledEntries(CompilerCase):
    """At API 21, where classes gain forwarding methods. One thread makes any difference certain."""

    def setUp(self):
        super().setUp()
        with zipfile.ZipFile(GUAVA) as jar:
            entries = [(name, jar.read(name)) for name in jar.namelist() if name.endswith(".class")]
        self.names = [name.removesuffix(".class") for name, _ in entries]
        self.jars = []
        for seed in range(3):
            random.Random(seed).shuffle(entries)
            self.jars.append(self.write(f"{seed}.jar", zip_of(dict(entries), zipfile.ZIP_STORED)))

    def assert_all_equal(self, outputs):
        self.assertIn("classes.dex", outputs[0])
        self.assertTrue(outputs[0] == outputs[1] == outputs[2])

    def test_with_a_startup_profile(self):
        self.write("profile", "".join(f"L{name};\n" for name in self.names[::3]))
        flags = [*FLAGS, "--startup-profile", "profile"]
        self.assert_all_equal([self.compile(*flags, jar) for jar in self.jars])

    def test_shrunk(self):
        self.write("rules", "-ignorewarnings\n-keep class **.graph.**, **.collect.** { public *; }")
        for i, jar in enumerate(self.jars):
            command = [COMPILER.with_name("dexlab-r8"), *FLAGS, "--pg-conf", "rules", jar,
                       "--output", f"out{i}", "--pg-map-output", f"out{i}/mapping.txt"]
            subprocess.run(command, capture_output=True, check=True)
        self.assert_all_equal([files_in(f"out{i}") for i in range(3)])
