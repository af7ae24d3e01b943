"""Resources, manifests and native libraries against what Debian's aapt and readelf say of them."""

import os
import re
import zipfile
from pathlib import Path

from app_case import AppCase, output_of

FRAMEWORK = "/usr/share/android-framework-res/framework-res.apk"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CONFIGURATIONS = [
    "de", "en-rUS", "fil", "b+es+419", "b+sr+Latn", "mcc310-mnc4", "ldrtl", "sw600dp-w720dp-h400dp",
    "large-long-notround", "notlong-round", "widecg", "nowidecg", "highdr", "lowdr", "land-night",
    "port-television-notnight", "xxhdpi", "420dpi", "anydpi",
    "finger-keyssoft-qwerty-navhidden-dpad"]
MANIFEST = """<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="a.b"
    android:versionCode="0x10" android:versionName="@string/version">
  <uses-sdk android:minSdkVersion="1" android:targetSdkVersion="29"/>
  <uses-permission android:name="android.permission.CAMERA"/>
  <uses-feature android:name="android.hardware.nfc"/>
  <application android:debuggable="true">
    <activity android:name=".Main" android:exported="true"/>
    <provider android:name="c.Files" android:authorities="a"/>
  </application>
</manifest>"""
VALUES = """<resources><string name="version">2.5</string><string name="s"><b>Bold</b></string>
  <string-array name="list"><item>One</item><item>Two</item></string-array>
  <style name="Look"><item name="android:text">Text</item></style></resources>"""


def plain(rows):
    return {name for name in rows if "(" not in name}


class Aapt(AppCase):
    def real_apks(self):
        apks = sorted((CACHE / "dexlab" / "apks").glob("*.apk"))
        if not apks:
            self.skipTest("the APKs are absent; see scripts/fetch-inputs")
        return apks

    def assert_same_resources(self, path, binary):
        dump = output_of("aapt2", "dump", "resources", binary)
        self.assertEqual(plain(self.rows(path, "resource")),
                         set(re.findall(r"\bresource 0x\w+ (\S+)", dump)))
        # For a folder's "mnc00", aapt2 prints the number that stands for it.
        names = output_of("aapt2", "dump", "configurations", binary).replace("mnc65535", "mnc00")
        self.assertEqual(plain(self.rows(path, "configuration")), set(names.split()))

    def test_what_aapt2_writes_in_each_form(self):
        self.write("AndroidManifest.xml", MANIFEST)
        self.write("res/values/values.xml", VALUES)
        self.write("res/raw/song.ogg", "la" * 500)
        for name in CONFIGURATIONS:
            self.write(f"res/values-{name}/values.xml",
                       f'<resources><string name="s">{name}</string></resources>')
        output_of("aapt2", "compile", "--dir", "res", "-o", "compiled.zip")
        for path, flags in {"plain.apk": [], "sparse.apk": ["--enable-sparse-encoding"],
                            "proto.apk": ["--proto-format"]}.items():
            with self.subTest(path):
                output_of("aapt2", "link", "-I", FRAMEWORK, "--manifest", "AndroidManifest.xml",
                          "-o", path, "compiled.zip", *flags)
                self.assert_same_resources(path, "plain.apk")
                self.assertGreater(self.rows(path, "resource")["raw/song"], 1000)
                self.assertEqual(self.json("size", path)["app"]["manifests"], [{
                    "module": path, "package": "a.b", "split": None, "version_name": "2.5",
                    "version_code": "16", "min_sdk": "1", "target_sdk": "29", "debuggable": True,
                    "permissions": ["android.permission.CAMERA"],
                    "features": ["android.hardware.nfc"],
                    "components": [{"kind": "activity", "name": "a.b.Main", "exported": True},
                                   {"kind": "provider", "name": "c.Files", "exported": False}]}])
                self.assert_exact_sums(path)

    def test_the_framework_resources(self):
        self.assert_same_resources(FRAMEWORK, FRAMEWORK)
        rows = self.rows(FRAMEWORK, "resource")
        # Bytes that the reader missed would hide in the overhead.
        self.assertLess(rows["(table overhead)"], sum(rows.values()) / 100)

    def test_real_apks(self):
        for apk in self.real_apks():
            with self.subTest(apk.name):
                self.assert_same_resources(apk, apk)
                found, = self.json("size", apk, "--by", "entry")["app"]["manifests"]
                badging = output_of("aapt", "dump", "badging", apk)
                for key, label in {"package": "package: name=", "version_code": "versionCode=",
                                   "version_name": "versionName=", "min_sdk": "\nsdkVersion:",
                                   "target_sdk": "targetSdkVersion:"}.items():
                    self.assertIn(f"{label}'{found[key] or ''}'", badging)
                permissions = output_of("aapt", "dump", "permissions", apk)
                self.assertEqual(found["permissions"],
                                 re.findall(r"^uses-permission\S*: name='(.*?)'", permissions,
                                            re.M))
                tree = output_of("aapt", "dump", "xmltree", apk, "AndroidManifest.xml")
                self.assertEqual([one["kind"] for one in found["components"]], re.findall(
                    r"^ {6}E: (activity|activity-alias|service|receiver|provider) ",
                    tree[tree.index("E: application"):], re.M))

    def test_real_native_libraries(self):
        apk, = (path for path in self.real_apks() if "espresso" in path.name)
        expected = {}
        with zipfile.ZipFile(apk) as archive:
            for name in (name for name in archive.namelist() if name.startswith("lib/")):
                table = output_of("readelf", "--sections", "--wide", archive.extract(name))
                for section, kind, size in re.findall(r"\] (\.\S+) +(\S+) +\w+ \w+ (\w+)", table):
                    if kind != "NOBITS" and int(size, 16) != 0:
                        expected[f"{name[4:]}/{section}"] = int(size, 16)
        rows = self.rows(apk, "elf-section")
        self.assertGreater(len(expected), 40)
        self.assertEqual({name: rows[name] for name in plain(rows)}, expected)
