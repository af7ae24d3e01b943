"""A small program that needs each common kind of desugaring, and Google's tools."""

import functools
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from case import CompilerCase, files_in
from testing.programs import JAVA_HOME, TIMEOUT

SOURCE = """package app;
interface Greeter {
  default String greet() {
    return decorate("hello");
  }
  static String decorate(String text) {
    return text.repeat(2);
  }
  default void unused() {}
}
record Pair(int left) {}
public class Main implements Greeter {
  private int secret;
  class Inner {
    int peek() { return secret; }
  }
  Runnable hot() {
    return () -> secret++;
  }
  Runnable cold() {
    return () -> System.out.println();
  }
  java.util.function.Supplier<String> reference(Object any) {
    return any::toString;
  }
}
"""
FLAGS = ("--min-api", 21, "--lib", JAVA_HOME)
R8_JAR = os.environ.get("R8_JAR")
needs_d8 = unittest.skipUnless(R8_JAR, "R8_JAR does not name Google's compiler")


@functools.cache
def sample_classes() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "Main.java").write_text(SOURCE)
        subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-d", "made", "Main.java"],
                       cwd=folder, check=True)
        return files_in(Path(folder, "made"))


class SampleCase(CompilerCase):
    """The program's class files are in the folder "in"."""

    def setUp(self):
        super().setUp()
        for name, content in sample_classes().items():
            self.write(f"in/{name}", content)
        self.class_files = [f"in/{name}" for name in sample_classes()]

    def java(self, *arguments) -> str:
        command = ["java", "-XX:TieredStopAtLevel=1", "-cp", R8_JAR, *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT,
                                check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def d8_with_checksums(self, *arguments) -> None:
        """Only D8's Java API can ask for them."""
        self.write("Run.java", """
            import com.android.tools.r8.*;
            class Run {
              public static void main(String[] flags) throws Exception {
                D8.run(D8Command.parse(flags, com.android.tools.r8.origin.Origin.root())
                    .setIncludeClassesChecksum(true).build());
              }
            }""")
        self.java("Run.java", *arguments)
