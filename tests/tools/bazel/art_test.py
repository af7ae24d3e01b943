"""What the two tools make of a program, run on ART."""

import os
import subprocess
import unittest

from case import ToolCase
from testing import bazel_app
from testing.programs import JAVA_HOME, TIMEOUT

R8_JAR = os.environ.get("R8_JAR")


class OnArt(ToolCase):
    def check(self, *flags) -> None:
        """Merges lib.zip and app.zip."""
        self.merge("--multidex", "minimal", "--input", "app.zip", "--input", "lib.zip", *flags)
        self.assertEqual(bazel_app.run_on_art("merged.zip"), bazel_app.PRINTED)

    def test_class_files_that_need_no_desugaring(self):
        bazel_app.make_jars(self.folder, modern=False)
        for mode in ([], ["--nolocals"]):
            for name in ("lib", "app"):
                self.build(f"{name}.jar", *mode, output=f"{name}.zip")
            self.check()

    def test_desugaring_in_the_builder(self):
        bazel_app.make_jars(self.folder, modern=True)
        library = ["--bootclasspath_entry", JAVA_HOME]
        self.build("lib.jar", *library, output="lib.zip")
        self.build("app.jar", *library, "--classpath_entry", "lib.jar", output="app.zip")
        self.check("--min_sdk_version", 23)

    @unittest.skipUnless(R8_JAR, "R8_JAR does not name Google's compiler")
    def test_after_googles_desugaring(self):
        bazel_app.make_jars(self.folder, modern=True)
        for name, class_path in (("lib", []), ("app", ["--classpath", "lib.jar"])):
            subprocess.run(
                ["java", "-XX:TieredStopAtLevel=1", "-cp", R8_JAR, "com.android.tools.r8.D8",
                 "--classfile", "--intermediate", "--verbose-synthetic-names", "--min-api", "23",
                 "--lib", JAVA_HOME, *class_path, "--globals-output", f"{name}.globals",
                 "--output", "desugared.jar", f"{name}.jar"], check=True, timeout=TIMEOUT)
            built = self.build("desugared.jar", output=f"{name}.zip")
            self.assertRegex(built["META-INF/metadata/synthetic-contexts.map"].decode(),
                             rf"(?m)^({name}/\w+)\$\$ExternalSynthetic\w+;\1$")
        self.check()
