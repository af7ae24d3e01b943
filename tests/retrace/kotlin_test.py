"""Kotlin's metadata after shrinking, as kotlin-reflect reads it on ART."""

import zipfile
from pathlib import Path

from art.harness import machine
from tools import HERE, RetraceCase, installed, java, output_of

RULES = """
-keep class app.ReflectKt { public static void main(...); public static *** twice(...); }
-keep class app.Order, app.Order$Companion, app.Meters, app.Label { *; }
-keep,allowobfuscation,allowshrinking class app.Account, app.Money, app.Shape**
-keepclassmembers,allowobfuscation,allowshrinking class app.Account { *; }
-keepclassmembers class app.Shape$Dot { *** INSTANCE; }
# kotlin-reflect prints a function type as one only if its interface has its name.
-keepnames class kotlin.jvm.functions.Function2
-dontwarn **
"""


class KotlinReflect(RetraceCase):
    def test_reads_kept_and_renamed_classes(self):
        jars = [installed(machine.kotlin_jar, name) for name in ("kotlin-stdlib", "kotlin-reflect")]
        quick = [f"-J{flag}" for flag in machine.QUICK_JVM]
        output_of(machine.kotlin() / "bin" / "kotlinc", *quick,
                  "-jvm-target", "17", "-d", "app.jar", HERE / "programs" / "Reflect.kt")
        expected = java("-cp", ":".join(map(str, ["app.jar", *jars])), "app.ReflectKt")
        self.assertEqual(len(expected.splitlines()), 18)

        for api in (21, 26):
            with self.subTest(api=api):
                self.shrink(RULES, "--pg-map-output", "map.txt", "app.jar", *jars, api=api,
                            output="out.zip")
                self.assertEqual(self.run_on_art("app.ReflectKt", "out.zip"), expected)
                mapping = Path("map.txt").read_text()
                self.assertNotIn("app.Money -> app.Money", mapping)
                self.assertRegex(mapping, r"deposit\(app.Money\).* -> \w\n")
                with zipfile.ZipFile("out.zip") as archive:
                    dex = archive.read("classes.dex")
                    self.assertIn(b"ReflectKt", archive.read("META-INF/main.kotlin_module"))
                for name in (b"secretProperty", b"secretFunction", b"SecretNested", b"SecretShape",
                             b"app/Money", b"app/Unused", b"deposit"):
                    self.assertFalse(name in dex, name)
