""".NET for Android's recipe, with the installed package, and the command that its D8 task runs."""

import re
import subprocess
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from jvm_case import APP, JAVA, LIBRARY, JvmCase, files_in, install, javac, recipe
from testing.programs import IS_SANITIZED, JAVA_HOME, NOT_ROOT, TIMEOUT, zip_of

# The D8 task makes an MSBuild error of the output from the first line that matches this.
SHOWN_BY_MSBUILD = r"java.lang.+:.+"


@unittest.skipIf(IS_SANITIZED, "only release builds are packaged")
class DotNet(JvmCase):
    @classmethod
    def setUpClass(cls):
        scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="dexlab-test-")))
        scratch.chmod(0o755)
        cls.target = ElementTree.fromstring(recipe(install(scratch), "xml", "AndroidR8JarPath"))
        cls.jar = cls.target.findtext("PropertyGroup/AndroidR8JarPath")

    def run_task(self, tool: str, *arguments) -> subprocess.CompletedProcess:
        self.folder.chmod(0o777)
        self.write("the response", "".join(f"{argument}\r\n" for argument in arguments))
        command = [
            *JAVA,
            "-Xmx1G",
            "-classpath",
            self.jar,
            f"com.android.tools.r8.{tool}",
            "@the response",
        ]
        return subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=TIMEOUT,
            env={"PATH": "/usr/bin:/bin"},
            **NOT_ROOT,
        )

    def test_debug_and_release_builds_run_on_art(self):
        library = javac(self.folder / "library", LIBRARY)
        classes = javac(self.folder / "obj classes", APP, library).rglob("*.class")
        inputs = [*classes, self.write("lp/0/bibliothèque.jar", zip_of(files_in(library)))]
        for mode in ("debug", "release"):
            result = self.run_task(
                "D8",
                f"--{mode}",
                "--min-api",
                21,
                "--output",
                f"{mode}/",
                "--map-diagnostics",
                "warning",
                "info",
                "--lib",
                JAVA_HOME,
                *inputs,
            )
            self.assertEqual((result.returncode, result.stderr), (0, ""))
            self.assert_runs(Path(mode))

    def test_msbuild_can_show_an_error(self):
        result = self.run_task("D8", self.write("Broken.class", b"\xca\xfe\xba\xbe"))
        self.assertEqual(result.returncode, 1)
        self.assertIn("Broken.class", re.search(SHOWN_BY_MSBUILD, result.stderr)[0])

    def test_builds_that_run_r8_keep_googles_jar(self):
        def applies(**properties):
            tests = [
                re.fullmatch(r"'\$\((\w+)\)' (==|!=) '(\w*)'", part.strip()).groups()
                for part in self.target.get("Condition").split(" And ")
            ]
            return all(
                (properties.get(name, "").lower() == value.lower()) == (sign == "==")
                for name, sign, value in tests
            )

        self.assertEqual(self.target.get("BeforeTargets"), "_CompileToDalvik")
        self.assertTrue(applies() and applies(AndroidEnableMultiDex="false"))
        self.assertFalse(applies(AndroidLinkTool="r8") or applies(AndroidEnableMultiDex="true"))

    def test_r8_from_this_jar_says_what_to_do(self):
        result = self.run_task("R8", "--release")
        self.assertEqual(result.returncode, 1)
        self.assertIn("AndroidR8JarPath", re.search(SHOWN_BY_MSBUILD, result.stderr)[0])
