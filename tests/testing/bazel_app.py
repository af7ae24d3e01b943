"""A program in two jars, lib.jar and app.jar, for Bazel's tools to compile and ART to run."""

import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from art.harness import art
from art.harness.process import Unavailable
from testing.programs import TIMEOUT, zip_of

OLD = {
    "Greeter": """package lib;
        public abstract class Greeter { public String greet(int n) { return "hello " + n; } }""",
    "Main": """package app;
        public class Main extends lib.Greeter {
          public static void main(String[] arguments) {
            System.out.println(new Main().greet(1 + arguments.length));
            System.out.println("Pair[left=2]");
          }
        }""",
}
MODERN = {
    "Greeter": """package lib;
        public interface Greeter {
          record Pair(int left) {}
          default String greet(int n) {
            java.util.function.Supplier<String> text = () -> "hello " + n;
            return text.get();
          }
        }""",
    "Main": """package app;
        public class Main implements lib.Greeter {
          private int secret = 1;
          class Inner { int peek() { return secret; } }
          public static void main(String[] arguments) {
            Main main = new Main();
            Runnable greet = () -> System.out.println(main.greet(main.new Inner().peek()));
            greet.run();
            System.out.println(new Pair(2).toString().repeat(1));
          }
        }""",
}
PRINTED = "hello 1\nPair[left=2]\n"


def make_jars(folder: Path, modern: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sources = MODERN if modern else OLD
        for name, text in sources.items():
            Path(scratch, f"{name}.java").write_text(text)
        subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-g", "-d", ".", "--release",
                        "17" if modern else "8", *(f"{name}.java" for name in sources)],
                       cwd=scratch, check=True, timeout=TIMEOUT)
        for package in ("lib", "app"):
            files = sorted(Path(scratch, package).iterdir())
            entries = {f"{package}/{file.name}": file.read_bytes() for file in files}
            (folder / f"{package}.jar").write_bytes(zip_of(entries))


def run_on_art(*archives) -> str:
    """What app.Main prints, once the verifier has accepted the archives' DEX files."""
    with tempfile.TemporaryDirectory() as scratch:
        for path in archives:
            with zipfile.ZipFile(path) as archive:
                archive.extractall(scratch)
        files = art.dex_files(Path(scratch))
        try:
            art.verify_strictly(files)
            return art.execute(files, "app.Main", cpu_seconds=TIMEOUT)
        except Unavailable as reason:
            raise unittest.SkipTest(str(reason)) from reason
