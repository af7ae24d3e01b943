"""Core library desugaring on ART, with the miniature library."""

import itertools
import json
import os
import re
import unittest
from unittest import mock

import miniature
from art.harness import art, final_code, layouts, machine
from art.harness.process import Unavailable
from testing.programs import ScratchCase

LAYOUTS = ("batch", "separate", "per-class", "per-class-file")
JOINER = "package j$.util; public class StringJoiner {}"
NAV_TYPE = """package androidx.navigation;
public class NavType {
  String name;
  public static class Companion {
    public NavType fromArgType(String name, String packageName) {
      NavType type = new NavType();
      try {
        type.name = name == null ? null : Class.forName(name).getName();
      } catch (ClassNotFoundException e) {
        throw new RuntimeException(e);
      }
      return type;
    }
  }
  public static void main(String[] arguments) {
    for (String name : new String[] {"java.util.StringJoiner", "java.util.Date", null}) {
      System.out.println(new Companion().fromArgType(name, "app").name);
    }
  }
}"""
MULTIDEX = """package androidx.multidex;
public class MultiDex {
  public static void main(String[] arguments) {
    System.out.println(java.util.StringJoiner.class);
  }
}"""


class OnArt(ScratchCase):
    def setUp(self):
        super().setUp()
        try:
            machine.art("artrun")
        except Unavailable as reason:
            raise unittest.SkipTest(str(reason)) from reason
        self.numbers = itertools.count()

    def build(self, configuration, layout="batch", api=21, mode="--release", classes=None,
              flags=()):
        folder = self.folder / str(next(self.numbers))
        folder.mkdir()
        build = layouts.Build(
            miniature.COMPILER, None, classes or miniature.app_classes(), [mode, "--min-api", api],
            [*miniature.flags(configuration), *flags], folder,
        )
        layouts.LAYOUTS[layout](build)
        return art.dex_files(build.output)

    def output(self, files, device, api, main):
        # As on a phone, the platform's classes hide the runtime's copies of them.
        path = [miniature.dex(device, 24, self.folder), miniature.dex("runtime", api, self.folder)]
        return art.execute([*path, *files], f"app.{main}", cpu_seconds=20)

    def expect_as_on_the_jvm(self, files, api):
        # From API 24, the configuration counts on the device for the package `function`.
        runs = [("whole", "Main"), ("whole", "OnNewDevice"), *([("old", "Main")] * (api < 24))]
        for device, main in runs:
            with self.subTest(device=device, main=main):
                self.assertEqual(self.output(files, device, api, main), miniature.jvm_output(main))

    def test_every_layout_runs_on_an_old_and_a_new_device(self):
        for layout, api in itertools.product(LAYOUTS, (21, 24)):
            with self.subTest(layout=layout, api=api):
                mode = "--release" if layout == "batch" else "--debug"
                self.expect_as_on_the_jvm(self.build("human.json", layout, api, mode), api)

    def test_the_output_verifies_and_avoids_the_bugs_of_old_runtimes(self):
        files = self.build("human.json")
        device = miniature.dex("whole", 24, self.folder)
        art.verify_strictly(files, [device, miniature.dex("runtime", 21, self.folder)])
        final_code.check(files, "release", 21)

    def test_with_api_levels_only_what_the_runtime_lacks_is_outlined(self):
        levels = ["--api-database", miniature.SOURCES / "api-versions.xml"]
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.folder)):
            for layout in ("separate", "batch"):
                files = self.build("human.json", layout, flags=levels)
                self.expect_as_on_the_jvm(files, 21)
        outlines = "".join(re.findall(r"name +: '-outline.*?catches", art.dump(files), re.S))
        self.assertIn("Lphone/os/Alarm;.ring", outlines)
        self.assertNotRegex(outlines, r"}, Lphone/(function|util)/")

    def test_the_machine_format_gives_the_same_bytes(self):
        # It cannot say that a call must not be outlined, which only this class depends on.
        classes = miniature.app_classes()
        del classes["app/OnNewDevice.class"]
        for api in (21, 24):
            human, other = (self.build(name, api=api, classes=classes)[0].read_bytes()
                            for name in ("human.json", "machine.json"))
            self.assertEqual(human, other)

    def test_the_machine_format_converts_values(self):
        actual = self.output(self.build("machine.json"), "whole", 21, "OnNewDevice")
        expected = miniature.jvm_output("OnNewDevice").replace("main 2s", "caller 2s")
        self.assertEqual(actual, expected)

    def test_the_legacy_format_finds_the_methods_by_their_names(self):
        names = ("app/Bags", "app/Main$Same", "app/Main$Later")
        classes = {n: f for n, f in miniature.app_classes().items() if n.startswith(names)}
        human, legacy = (
            [line for line in art.dump(self.build(name, classes=classes)).splitlines()
             if "Lj$/" in line and "invoke" in line]
            for name in ("human.json", "legacy.json")
        )
        self.assertIn("Lj$/util/DesugarStamp;.toSpan", "".join(legacy))
        self.assertEqual(*([line.partition("}, ")[2].partition(" //")[0] for line in lines]
                           for lines in (human, legacy)))

    def run_with_prefix(self, sources, main, api=21):
        """Compiles with a configuration that renames only the JDK's class StringJoiner."""
        built = miniature.javac(sources, self.folder / f"classes{api}")
        text = (miniature.SOURCES / "legacy.json").read_text()
        configuration = json.loads(text) | {"common_flags": [{
            "api_level_below_or_equal": 23,
            "rewrite_prefix": {"java.util.StringJoiner": "j$.util.StringJoiner"},
        }]}
        flags = ["--desugared-lib", self.write("joiner.json", json.dumps(configuration))]
        output = self.folder / f"{api}.zip"
        arguments = ["--min-api", api, "--lib", machine.jdk(), *flags, "--output", output, built]
        miniature.COMPILER.compile(arguments, self.folder / "log")
        return art.execute([output], main, cpu_seconds=20)

    def test_navigation_finds_the_runtimes_class_first(self):
        sources = {"StringJoiner.java": JOINER, "NavType.java": NAV_TYPE}
        self.assertEqual(self.run_with_prefix(sources, "androidx.navigation.NavType"),
                         "j$.util.StringJoiner\njava.util.Date\nnull\n")

    def test_multidex_keeps_the_platforms_types_where_it_loads_the_runtime(self):
        sources = {"StringJoiner.java": JOINER, "MultiDex.java": MULTIDEX}
        for api, package in ((19, "java"), (21, "j$")):
            self.assertEqual(self.run_with_prefix(sources, "androidx.multidex.MultiDex", api),
                             f"class {package}.util.StringJoiner\n")

    def test_without_the_configuration_the_old_device_fails(self):
        output = self.folder / "plain.zip"
        library = ["--lib", machine.jdk(), "--lib", miniature.classes() / "whole"]
        arguments = ["--min-api", 21, *library, "--output", output, miniature.classes() / "app"]
        miniature.COMPILER.compile(arguments, self.folder / "log")
        self.assertIn("artrun ended with status", self.output([output], "old", 21, "Main"))
