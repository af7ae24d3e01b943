"""Each way to install dexlab, used outside the checkout by a user who is not root."""

import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from testing.class_files import ClassFile
from testing.dashboard import visit
from testing.programs import BUILD, IS_SANITIZED, NOT_ROOT, SOURCE, TIMEOUT, ScratchCase, zip_of

LICENCES = """GPL-3 LGPL-2.1 d3-hierarchy libasm-java libboost libc libcli libcpp-httplib libdeflate
    libexpat libfmt libprotozero libpugixml libsqlitecpp libssl libstdc++ libtomlplusplus libxxhash
    nlohmann-json rapidjson robin-map uplot""".split()


@unittest.skipIf(IS_SANITIZED, "only release builds are packaged")
class Packages(ScratchCase):
    def call(self, *command, **options) -> str:
        result = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT, check=False, **options)
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}{result.stderr}")
        return result.stdout

    def pack(self, generator: str, pattern: str) -> Path:
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", self.folder)
        (package,) = self.folder.glob(pattern)
        return package

    def use(self, prefix: Path) -> None:
        self.folder.chmod(0o755)
        home = self.folder / "a usér's home"
        self.write(home / "app.jar", zip_of({"A.class": ClassFile("A").method("f")}))
        if NOT_ROOT:
            shutil.chown(home, NOT_ROOT["user"])
        user = {"cwd": home, "env": {"HOME": str(home), "PATH": f"{prefix}/bin:/usr/bin:/bin"}, **NOT_ROOT}

        self.call("dexlab-d8", "--release", "--min-api", "21", "--output", "out", "app.jar", **user)
        self.assertIn("'LA;'", self.call("dexdump", home / "out/classes.dex"))
        self.assertIn("dexlab-r8 ", self.call("dexlab-r8", "--version", **user))
        self.call("dexlab", "init", "app.jar", **user)
        self.assertIn("App", self.call("dexlab", "run", **user))
        self.assertIn("<title>", visit(["dexlab", "serve"], **user))

        documents = prefix / "share/doc/dexlab"
        self.assertEqual(sorted(os.listdir(documents / "licenses")), LICENCES)
        self.assertTrue((documents / "LICENSE").is_file() and (documents / "docs/install.md").is_file())

    def test_cmake_install(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "my prefix")
        self.use(self.folder / "my prefix")

    def test_tar_gz(self):
        self.call("tar", "-xzf", self.pack("TGZ", "*.tar.gz"))
        (prefix,) = filter(Path.is_dir, self.folder.glob("dexlab-*"))
        self.use(prefix)

    def test_deb_and_its_timing_library(self):
        package = self.pack("DEB", "*.deb")
        depends = self.call("dpkg-deb", "--field", package, "Depends")
        for library in ("libc6", "libcpp-httplib", "libsqlite3"):
            self.assertIn(library, depends)
        self.call("dpkg-deb", "--extract", package, "root")
        self.use(self.folder / "root/usr")

        self.call("cmake", "-S", SOURCE / "tests/timing/consumer", "-B", "consumer", "-G", "Ninja",
                  f"-DCMAKE_PREFIX_PATH={self.folder}/root/usr")
        self.call("cmake", "--build", "consumer")
        self.assertIn("%) Phase: ", self.call("consumer/consumer", "balanced"))

    def test_every_embedded_npm_package_has_its_licence(self):
        packages = json.loads((SOURCE / "web/package.json").read_text())["dependencies"]
        self.assertEqual(set(packages) - set(LICENCES), {"esbuild"})  # It only builds the page.
