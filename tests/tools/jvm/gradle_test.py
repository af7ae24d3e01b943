"""A real Gradle follows the manual's recipe, with the installed package and a stand-in for AGP.

The stand-in's D8 writes google.txt in place of DEX, so each output shows which compiler made it.
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from jvm_case import (
    APP,
    HERE,
    LIBRARY,
    OWN_MARKER,
    JvmCase,
    available,
    call,
    entries_of,
    files_in,
    install,
    jar_for_another_platform,
    javac,
    machine,
    recipe,
)
from testing.programs import IS_SANITIZED, JAVA_HOME, TIMEOUT, zip_of

OLD, BUNDLED, ISOLATED = "7.4.2", "8.7.0", "9.6.0"
GROUP = "com.android.tools.build"
NOTICE = "Google's D8 is used"


def publish(repository: Path, coordinates: str, entries: dict | None, *dependencies: str) -> None:
    def tags(coordinates):
        names = ("groupId", "artifactId", "version")
        return "".join(f"<{n}>{value}</{n}>" for n, value in zip(names, coordinates.split(":")))

    group, name, version = coordinates.split(":")
    folder = repository.joinpath(*group.split("."), name, version)
    folder.mkdir(parents=True)
    needs = "".join(f"<dependency>{tags(other)}</dependency>" for other in dependencies)
    (folder / f"{name}-{version}.pom").write_text(
        f"<project><modelVersion>4.0.0</modelVersion>{tags(coordinates)}"
        f"<packaging>{'jar' if entries else 'pom'}</packaging>"
        f"<dependencies>{needs}</dependencies></project>"
    )
    if entries:
        (folder / f"{name}-{version}.jar").write_bytes(zip_of(entries))


def publish_stand_in(scratch: Path) -> None:
    sources = sorted((HERE / "stand_in").rglob("*.java"))
    classes = files_in(javac(scratch / "stand-in", sources, *machine.gradle_api()))
    r8, dexing, plugin = (
        {name: data for name, data in classes.items() if name.startswith(package)}
        for package in ("com/android/tools/", "com/android/builder/", "standin/")
    )
    for name, implementation in (("application", "AppPlugin"), ("base", "AppPlugin$Base")):
        plugin[
            f"META-INF/gradle-plugins/com.android.{name}.properties"
        ] = f"implementation-class=standin.{implementation}"
    (scratch / "r8.jar").write_bytes(zip_of(r8))
    for version in (OLD, BUNDLED, ISOLATED):
        modules = {"builder": {**dexing, **r8}}
        if version == ISOLATED:
            modules = {"builder": {"other.txt": ""}, "builder-r8": dexing}
        names = [f"{GROUP}:{module}:{version}" for module in modules]
        for name, entries in zip(names, modules.values()):
            publish(scratch / "maven", name, entries)
        publish(scratch / "maven", f"{GROUP}:gradle:{version}", plugin, *names)
        marker = f"com.android.application:com.android.application.gradle.plugin:{version}"
        publish(scratch / "maven", marker, None, f"{GROUP}:gradle:{version}")


@unittest.skipIf(IS_SANITIZED, "only release builds are packaged")
class Gradle(JvmCase):
    @classmethod
    def setUpClass(cls):
        cls.launcher = available(machine.gradle) / "bin/gradle"
        cls.scratch = Path(
            cls.enterClassContext(tempfile.TemporaryDirectory(prefix="dexlab-test-"))
        )
        cls.usr = install(cls.scratch)
        cls.line = recipe(cls.usr, "groovy", "dexlab.gradle")
        publish_stand_in(cls.scratch)
        javac(cls.scratch / "classes", APP, javac(cls.scratch / "library", LIBRARY))
        jvm = " ".join(machine.QUICK_JVM)
        cls.environment = {
            **os.environ,
            "JAVA_HOME": str(JAVA_HOME),
            "GRADLE_OPTS": jvm,
            "GRADLE_USER_HOME": str(cls.scratch / "home"),
        }
        (cls.scratch / "home").mkdir()
        (cls.scratch / "home/gradle.properties").write_text(
            f"org.gradle.jvmargs={jvm} -Xmx700m\norg.gradle.daemon.idletimeout=120000\n"
            "org.gradle.caching=true\norg.gradle.vfs.watch=false\n"
        )
        cls.addClassCleanup(cls.stop_daemon)

    @classmethod
    def stop_daemon(cls):
        call(cls.launcher, "--stop", env=cls.environment)

    def make_project(self, line: str, version: str = BUNDLED, root: str | None = None) -> None:
        self.repositories = f"repositories {{ maven {{ url = uri('{self.scratch}/maven') }} }}"
        self.write(
            "settings.gradle",
            f"pluginManagement {{ {self.repositories} }}\n{line}\n"
            "include 'app'\nbuildCache { local { directory = file('cache') } }",
        )
        declaration = f"plugins {{ id 'com.android.application' version '{version}' apply false }}"
        self.write("build.gradle", declaration if root is None else root)
        self.write("app/build.gradle", "plugins { id 'com.android.application' }")
        for name in ("classes", "library"):
            shutil.copytree(self.scratch / name, f"app/{name}", dirs_exist_ok=True)
        if version == ISOLATED:
            shutil.copy(self.scratch / "r8.jar", "app")

    def build(self, *arguments: str) -> str:
        result = subprocess.run(
            [
                self.launcher,
                "--offline",
                "--console=plain",
                "--warning-mode=fail",
                "merge",
                *arguments,
            ],
            env=self.environment,
            text=True,
            timeout=TIMEOUT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def assert_dexlab(self, log: str) -> None:
        self.assertNotIn(NOTICE, log)
        merged = files_in(Path("app/build/merged"))
        self.assertEqual(list(merged), ["classes.dex"], log)
        for part in (OWN_MARKER, b'~~~{"', b"Llib/Greeter$-CC;"):
            self.assertIn(part, merged["classes.dex"])

    def assert_google(self, log: str, reason: str | None = None) -> None:
        self.assertEqual(os.listdir("app/build/merged"), ["google.txt"], log)
        self.assertEqual(list(Path("app/build").rglob("*.dex")), [])
        notices = [line for line in log.splitlines() if NOTICE in line]
        self.assertEqual([reason in line for line in notices], [True] if reason else [], log)

    def own_copy(self) -> str:
        """The recipe for a project that keeps the two files in its own repository."""
        shutil.copytree(self.usr / "share/java", "gradle/dexlab")
        return self.line.replace(f"{self.usr}/share/java", "gradle/dexlab")

    def test_the_line_swaps_the_compiler_and_caches_keep_the_two_apart(self):
        self.make_project("")
        self.assert_google(self.build())

        self.make_project(self.line)
        log = self.build("shrink")
        self.assert_dexlab(log)
        self.assertIn("Google's R8, which uses Google's D8", log)
        self.assertIn("app/Point.globals", files_in(Path("app/build/dex")))
        graph = Path("app/build/dex/graph.txt").read_text().splitlines()
        for dependency in ("Greeter", "Polite", "Main$Inner"):
            self.assertIn(f"Main.class needs {dependency}.class", graph)

        for line, check in (("", self.assert_google), (self.line, self.assert_dexlab)):
            self.make_project(line)
            log = self.build()
            self.assertEqual(re.findall(r":app:(\w+) FROM-CACHE", log), ["dex", "merge"])
            check(log)
        self.assert_runs(Path("app/build/merged"))

    def test_the_configuration_cache_keeps_the_hook_until_dexlab_changes(self):
        self.make_project(self.own_copy())
        self.assert_dexlab(self.build("--configuration-cache"))
        self.stop_daemon()
        for folder in ("cache", "app/build"):
            shutil.rmtree(folder)
        log = self.build("--configuration-cache")
        self.assertIn("Reusing configuration cache", log)
        self.assert_dexlab(log)

        jar = Path("gradle/dexlab/dexlab.jar")
        entries = entries_of(jar)
        for name in filter(re.compile("dexlab/native/.").match, entries):
            entries[name] += b"another version"
        jar.write_bytes(zip_of(entries))
        log = self.build("--configuration-cache")
        self.assertEqual(re.findall(r":app:(\w+)$", log, re.MULTILINE), ["dex", "merge"], log)
        self.assert_dexlab(log)

    def test_the_newest_agp_has_r8_in_a_loader_of_its_own(self):
        self.make_project(self.line, ISOLATED)
        log = self.build("shrink")
        self.assert_dexlab(log)
        self.assertIn("Google's R8, which uses Google's D8", log)
        self.assert_google(self.build("-Pmore"), "setSomethingNew")

    def test_an_old_agp_keeps_googles_d8(self):
        self.make_project(self.line, OLD)
        self.assert_google(self.build(), f"this is {OLD}")

    def test_another_platform_has_googles_d8_and_its_cache_keys(self):
        self.make_project("")
        self.build()
        self.make_project(self.own_copy())
        self.write(
            "gradle/dexlab/dexlab.jar", jar_for_another_platform(self.usr / "share/java/dexlab.jar")
        )
        log = self.build()
        self.assert_google(log, "has no compiler for linux-")
        self.assertIn(":app:merge UP-TO-DATE", log)

    def test_agp_from_buildsrc_needs_the_line_there_too(self):
        self.make_project(self.line, root="")
        self.write(
            "buildSrc/build.gradle",
            f"{self.repositories}\n"
            f"dependencies {{ implementation '{GROUP}:gradle:{BUNDLED}' }}",
        )
        self.assert_google(self.build(), "buildSrc/settings.gradle")
        self.write("buildSrc/settings.gradle", self.line)
        self.assert_dexlab(self.build())

    def test_kotlin_settings_and_agp_as_a_buildscript_dependency_of_one_project(self):
        self.make_project("", root="")
        os.remove("settings.gradle")
        self.write(
            "settings.gradle.kts", recipe(self.usr, "kotlin", "dexlab.gradle") + 'include("app")'
        )
        self.write(
            "app/build.gradle",
            f"buildscript {{ {self.repositories}\n"
            f"dependencies {{ classpath '{GROUP}:gradle:{BUNDLED}' }} }}\n"
            "apply plugin: 'com.android.application'",
        )
        self.assert_dexlab(self.build())
