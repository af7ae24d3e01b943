"""The manual's recipes for Bazel and Soong, run with the .deb's files outside the checkout."""

import base64
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from art.harness.machine import CACHE
from testing import bazel_app
from testing.programs import BUILD, IS_SANITIZED, JAVA_HOME, SOURCE, TIMEOUT, ScratchCase

BAZEL = CACHE / "bazel-9.0.0/bin/bazel-real"
BAZELS_JDK = CACHE / "openjdk-25/lib/jvm"
FIXTURES = Path(__file__).resolve().parent / "bazel"


def recipe(section: str, language: str) -> str:
    """The first block in that language."""
    text = (SOURCE / "docs/build-tools.md").read_text().split(f"\n## {section}\n")[1]
    return re.search(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)[1]


def install_base() -> Path:
    """conda-forge ships Bazel unpacked, and only that copy's programs find their libraries."""
    (folder,) = filter(Path.is_dir, BAZEL.parents[1].glob("share/bazel/install/*"))
    return folder


def call(*command, **options) -> str:
    result = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT, check=False,
                            **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout + result.stderr


@unittest.skipIf(IS_SANITIZED, "only release builds are packaged")
class Recipes(ScratchCase):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="dexlab-test-")))
        call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", cls.root)
        call("dpkg-deb", "--extract", *cls.root.glob("*.deb"), cls.root)

    def make_registry(self) -> None:
        """It has the stand-in for rules_android, so that Bazel fetches and patches that as it
        would the real one. What Bazel's built-in tools depend on is there, but empty."""
        archive = shutil.make_archive("rules_android", "zip", FIXTURES / "rules_android")
        digest = base64.b64encode(hashlib.sha256(Path(archive).read_bytes()).digest()).decode()
        source = json.dumps({"url": f"file://{archive}", "integrity": f"sha256-{digest}"})
        built_in = (install_base() / "embedded_tools/MODULE.bazel").read_text()
        modules = re.findall(r'bazel_dep\(name = "(.*?)", version = "(.*?)"', built_in)
        for name, version in [*modules, ("rules_android", "0.7.3")]:
            folder = f"registry/modules/{name}/{version}"
            self.write(f"{folder}/MODULE.bazel", f'module(name = "{name}", version = "{version}")')
            self.write(f"{folder}/source.json", source)

    def make_workspace(self, name: str, prefix: Path) -> Path:
        workspace = Path(shutil.copytree(FIXTURES / "app", self.folder / name))
        for jar in ("lib.jar", "app.jar"):
            shutil.copy(jar, workspace)
        with (workspace / "MODULE.bazel").open("a") as module:
            module.write(recipe("Bazel", "starlark").replace('"/usr/', f'"{prefix}/'))
        return workspace

    def build(self, workspace: Path, *flags: str) -> tuple[set[str], list[bytes]]:
        """How the dexing actions ran, and what they wrote."""
        call(BAZEL, "--batch", "--nosystem_rc", "--nohome_rc", f"--install_base={install_base()}",
             f"--output_user_root={self.folder}/bazel", f"--server_javabase={BAZELS_JDK}",
             "--host_jvm_args=-XX:TieredStopAtLevel=1", "build", "//:app",
             f"--registry=file://{self.folder}/registry", "--repo_contents_cache=",
             "--host_platform=//:host", "--execution_log_json_file=log.json", *flags,
             cwd=workspace, env={"HOME": str(self.folder), "USER": "user", "PATH": "/usr/bin:/bin"})
        log = (workspace / "log.json").read_text()
        actions = json.loads("[" + re.sub(r"(?m)^}\s*{$", "},{", log) + "]")
        runners = {f"{action['mnemonic']}: {action['runner'].split('-')[-1]}" for action in actions
                   if action["mnemonic"].startswith("Dex")}
        outputs = [workspace / "bazel-bin/app.dex.zip",
                   *sorted(workspace.glob("bazel-bin/dexfiles/app/*"))]
        return runners, [path.read_bytes() for path in outputs]

    @unittest.skipUnless(BAZEL.exists() and BAZELS_JDK.exists(), "Bazel has not been fetched")
    def test_bazel(self):
        bazel_app.make_jars(self.folder, modern=False)
        self.make_registry()
        cache = f"--disk_cache={self.folder}/cache"

        first = self.make_workspace("first", self.root / "usr")
        runners, outputs = self.build(first, cache, "--spawn_strategy=sandboxed")
        self.assertEqual(runners, {"DexBuilder: sandbox", "DexMerger: sandbox"})

        # Both the workspace and dexlab are somewhere else.
        moved = Path(shutil.copytree(self.root / "usr", self.folder / "opt"))
        self.assertEqual(self.build(self.make_workspace("second", moved), cache), (
            {"DexBuilder: disk cache hit", "DexMerger: disk cache hit"}, outputs))

        third = self.make_workspace("third", self.root / "usr")
        (third / ".bazelrc").write_text(recipe("Bazel", "bazelrc"))
        self.assertEqual(self.build(third), ({"DexBuilder: worker", "DexMerger: sandbox"}, outputs))
        self.assertTrue(list(self.folder.glob("bazel/*/bazel-workers/multiplex-*-DexBuilder.log")))

        self.assertEqual(bazel_app.run_on_art(first / "bazel-bin/app.dex.zip"), bazel_app.PRINTED)
        shards = list(first.glob("bazel-bin/dexfiles/app/*"))
        self.assertEqual(len(shards), 2)
        self.assertEqual(bazel_app.run_on_art(*shards), bazel_app.PRINTED)

        # The module's path now names another installation, whose merger must be the one to run.
        (moved / "bin/dexlab-dexmerger").unlink()
        (moved / "bin/dexlab-dexmerger").write_text("#!/bin/sh\necho the other merger\nexit 1\n")
        module = first / "MODULE.bazel"
        module.write_text(module.read_text().replace(str(self.root / "usr"), str(moved)))
        with self.assertRaisesRegex(AssertionError, "the other merger"):
            self.build(first, cache, "--spawn_strategy=sandboxed")

    def test_soong(self):
        """The command is that of Soong's rule d8, with the flags that it always passes."""
        bazel_app.make_jars(self.folder, modern=True)
        (program,) = re.findall(r'(?m)^\+.*"D8Cmd", "(.*)"', recipe("Soong", "diff"))
        os.mkdir("dex")
        printed = call(
            f"{self.root}{program}", "-JXmx4096M", "-JXX:+TieredCompilation",
            "-JDcom.android.tools.r8.emitRecordAnnotationsInDex",
            "-JDcom.android.tools.r8.emitPermittedSubclassesAnnotationsInDex",
            "-JXX:OnError=cat hs_err_pid%p.log",
            "-JDcom.android.tools.r8.enableListIterationRewriting=1", "--verbose-synthetic-names",
            "--min-api", "23", "--lib", JAVA_HOME, "--output", "dex",
            "--no-dex-input-jar", "app.jar", "--no-dex-input-jar", "lib.jar")
        self.assertEqual(printed, "")
        self.assertEqual(bazel_app.run_on_art(shutil.make_archive("dex", "zip", "dex")),
                         bazel_app.PRINTED)
