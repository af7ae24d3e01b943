"""The entries, resources, native libraries and manifest of an app."""

import itertools
import json
import re
import struct
import zipfile
from pathlib import Path

from app_case import AppCase, class_entries, class_file, noise
from testing.android_files import (binary_xml, elf, manifest, pool_string, proto_table, proto_xml,
                                   resource_table)
from testing.programs import GUAVA, zip_of

RESOURCES = {"string": {"größe": {"": "Size 😀" * 40, "de": "Größe"}, "only": {"de": "Nur"},
                        "yes": {"": "Same text!"}, "aye": {"": "Same text!"}},
             "raw": {"song": {"": "res/Ab.ogg"}}}
TEXT_MANIFEST = """<?xml version="1.0"?>
<manifest xmlns:a="http://schemas.android.com/apk/res/android" package="com.lib">
  <uses-permission a:name="android.permission.CAMERA"/>
  <application><service a:name=".Sync"><intent-filter/></service></application>
</manifest>"""


class Entries(AppCase):
    def test_each_entry_has_three_sizes(self):
        entries = {"assets/zeros": bytes(9000), "assets/a/noise": noise(9000)}
        self.write("app.apk", zip_of(entries, zipfile.ZIP_STORED))
        rows = {row["name"]: row for row in self.json("size", "app.apk")["rows"]}
        self.assertEqual(rows["assets/zeros"]["stored"], 9000)
        self.assertLess(rows["assets/zeros"]["download"], 100)
        self.assertEqual(rows["assets/a/noise"]["download"], 9000)
        self.assertEqual(self.rows("app.apk", "folder")["assets/a/"], 9000)
        self.assertEqual(self.rows("app.apk", "folder", "--depth", "1")["assets/"], 18000)
        self.assertIn("no code", self.dexlab("size", "app.apk").stdout)
        self.assert_exact_sums("app.apk")

    def test_the_signing_block_and_padding_are_rows(self):
        entry = zipfile.ZipInfo("assets/aligned")
        entry.extra = struct.pack("<HH996x", 0xD935, 996)
        data = zip_of({"AndroidManifest.xml": manifest(), "assets/": "", entry: "x"})
        directory, = struct.unpack("<I", data[-6:-2])
        size = struct.pack("<Q", 4088)
        gap = bytes(24) + size + bytes(4064) + size + b"APK Sig Block 42"
        self.write("app.apk", data[:directory] + gap + data[directory:-6] +
                   struct.pack("<IH", directory + len(gap), 0))
        rows = self.rows("app.apk", "entry")
        self.assertEqual(rows["(zip structure: signing block)"], 4096)
        self.assertEqual(rows["(zip structure: padding)"], 1024)
        self.assertEqual(rows["(zip structure: directory)"], len(data) - directory)
        self.assert_exact_sums("app.apk")

    def test_what_is_damaged_is_still_counted(self):
        self.apk("app.apk", {"AndroidManifest.xml": manifest()[:-9],
                             "resources.arsc": resource_table(RESOURCES)[:-9],
                             "lib/x86/libcut.so": elf({".text": 99})[:-9],
                             "lib/x86/libpacked.so": "encrypted"})
        warnings = self.dexlab("diff", "app.apk", "app.apk").stderr
        for name in ("AndroidManifest.xml", "resources.arsc", "lib/x86/libcut.so"):
            self.assertIn(f"app.apk!{name}, offset", warnings)
        self.assertEqual(set(self.rows("app.apk", "elf-section")),
                         {"x86/libcut.so/(unreadable)", "x86/libpacked.so/(not ELF)"})
        self.assert_exact_sums("app.apk")

    def test_a_damaged_local_header_leaves_the_structure_as_one_row(self):
        data = zip_of({"AndroidManifest.xml": manifest(), "assets/a": "a"})
        self.write("app.apk", data[:4] + data[4:].replace(b"PK\3\4", b"PK??"))
        self.assertIn("(zip structure)", self.rows("app.apk", "entry"))
        self.assert_exact_sums("app.apk")


class Resources(AppCase):
    def test_every_encoding_gives_each_resource_its_bytes(self):
        for utf8, slots, compact in itertools.product((True, False), ("plain", "sparse", "short"),
                                                      (True, False)):
            with self.subTest(utf8=utf8, slots=slots, compact=compact):
                table = resource_table(RESOURCES, utf8, slots, compact)
                self.apk("app.apk", {"resources.arsc": table, "res/Ab.ogg": noise(5000)})
                rows = self.rows("app.apk", "resource")
                entry = (2 if slots == "short" else 4) + (8 if compact else 16)

                def pooled(text):
                    return 4 + len(pool_string(text, utf8))

                def own(name, *texts):
                    return 4 + pooled(name) + sum(entry + pooled(text) for text in texts)

                self.assertEqual(rows["string/größe"], own("größe", "Size 😀" * 40, "Größe"))
                self.assertEqual(rows["string/only"], own("only", "Nur"))
                self.assertEqual(rows["string/yes"], own("yes") + entry + pooled("Same text!") // 2)
                self.assertEqual(rows["raw/song"], own("song", "res/Ab.ogg") + 5000)
                self.assertEqual(sum(rows.values()), len(table) + 5000 + len(manifest()))

    def test_a_translation_changes_only_its_resource_and_configuration(self):
        self.apk("old.apk", {"resources.arsc": resource_table(RESOURCES)})
        strings = {**RESOURCES["string"], "only": {"de": "Nur" + "x" * 100}}
        self.apk("new.apk", {"resources.arsc": resource_table({**RESOURCES, "string": strings})})
        levels = self.json("diff", "old.apk", "new.apk", "--by", "resource", "--by",
                           "resource-type",
                           "--by", "configuration")["app"]["levels"]
        self.assertEqual(
            {level: [(row["name"], row["change"]) for row in levels[level]["rows"]]
             for level in levels},
            {"resource": [("string/only", 100)], "resource-type": [("string", 100)],
             "configuration": [("de", 100)]})


class NativeLibraries(AppCase):
    def test_sections_of_both_widths(self):
        sections = {".text": 1001, ".bss": 70000, ".rodata": 320}
        self.apk("app.apk", {"lib/arm64-v8a/libx.so": elf(sections, 64),
                             "lib/x86/libx.so": elf(sections, 32)})
        rows = self.rows("app.apk", "elf-section")
        for abi, headers in (("arm64-v8a", 64 + 5 * 64), ("x86", 52 + 5 * 40)):
            self.assertEqual(rows[f"{abi}/libx.so/.text"], 1001)
            self.assertEqual(rows[f"{abi}/libx.so/.rodata"], 320)
            self.assertEqual(rows[f"{abi}/libx.so/(headers)"], headers)
            self.assertNotIn(f"{abi}/libx.so/.bss", rows)
        self.assertEqual(self.rows("app.apk", "abi", "--bytes", "uncompressed")["x86"],
                         len(elf(sections, 32)))
        self.assert_exact_sums("app.apk")


class Manifests(AppCase):
    def test_attributes_are_found_by_their_ids(self):
        root = ("manifest", {"package": "a.b", "versionCode": 7, "versionName": "1.0-β😀"},
                ("application", {},
                 ("activity", {"name": "Main"}, ("intent-filter", {})),
                 ("receiver", {"name": ".x.Boot", "exported": False}, ("intent-filter", {}))),
                ("queries", {}, ("provider", {"name": "of.another.App"})))
        for utf8 in (True, False):
            self.apk("app.apk", {"AndroidManifest.xml": binary_xml(root, utf8, obfuscated=True)})
            found, = self.json("size", "app.apk")["app"]["manifests"]
            self.assertEqual((found["version_code"], found["version_name"]), ("7", "1.0-β😀"))
            self.assertEqual(found["components"],
                             [{"kind": "activity", "name": "a.b.Main", "exported": True},
                              {"kind": "receiver", "name": "a.b.x.Boot", "exported": False}])
        self.assertRegex(self.dexlab("size", "app.apk", "--manifest").stdout,
                         r"activity +a.b.Main +exported")


class Libraries(AppCase):
    def test_an_aar(self):
        classes = {"com.lib.A": 100, "com.lib.B": 0}
        string = '<string name="hi">Hi</string>\n'
        self.write("lib.aar", zip_of({
            "AndroidManifest.xml": TEXT_MANIFEST, "classes.jar": zip_of(class_entries(classes)),
            "libs/x.jar": zip_of(class_entries({"x.C": 0})), "jni/x86/libx.so": elf({".text": 9}),
            "res/values-de/values-de.xml": f"<resources>\n{string}</resources>",
            "res/drawable-hdpi-v4/icon.9.png": noise(50)}))
        self.assertEqual(self.rows("lib.aar", "class"),
                         {name: len(class_file(name, padding))
                          for name, padding in {**classes, "x.C": 0}.items()})
        self.assertEqual(set(self.rows("lib.aar", "file")), {"classes.jar", "libs/x.jar"})
        resources = self.rows("lib.aar", "resource")
        self.assertEqual((resources["string/hi"], resources["drawable/icon"]), (len(string), 50))
        self.assertEqual(self.rows("lib.aar", "configuration")["hdpi-v4"], 50)
        self.assertEqual(self.rows("lib.aar", "elf-section")["x86/libx.so/.text"], 9)
        found, = self.json("size", "lib.aar")["app"]["manifests"]
        self.assertEqual(found["permissions"], ["android.permission.CAMERA"])
        self.assertEqual(found["components"][0]["name"], "com.lib.Sync")
        self.assert_exact_sums("lib.aar")
        dependencies = self.rows("lib.aar", "dependency", "--jars", "lib.aar")
        self.assertNotIn("libx.so", dependencies)
        self.assertGreater(dependencies["lib"], len(elf({".text": 9})))
        self.assertIn("no DEX", self.dexlab("segments", "lib.aar", status=2).stderr)

    def test_a_jar_of_classes(self):
        with zipfile.ZipFile(GUAVA) as jar:
            total = sum(one.file_size for one in jar.infolist() if one.filename.endswith(".class"))
        for level in ("module", "file", "section", "package", "class", "method"):
            rows = self.rows(GUAVA, level)
            self.assertEqual(sum(rows.values()), total, level)
        self.assertIn("com.google.common.base.Strings#padEnd(java.lang.String, int, char)", rows)
        self.assert_exact_sums(GUAVA)


class Splits(AppCase):
    def splits(self):
        def split(name, entries=None, **attributes):
            names = {"split": name} if name else {}
            return zip_of({"AndroidManifest.xml": manifest(**names, **attributes),
                           **(entries or {})})

        dex = {"classes.dex": self.dex({"a.A": 0})}
        apks = {"splits/base-master.apk": split("", dex),
                "splits/base-master_2.apk": split("", dex, min_sdk=29),
                "splits/camera-master.apk": split("camera"),
                "splits/camera-de.apk": split("camera.config.de"),
                "standalones/standalone-x86_hdpi.apk": split("", dex, min_sdk=16),
                "standalones/standalone-x86_xxhdpi.apk": split("", dex, min_sdk=16)}
        for name in ("armeabi_v7a", "arm64_v8a", "x86", "hdpi", "xxhdpi", "xxxhdpi", "en", "iw"):
            apks[f"splits/base-{name}.apk"] = split(f"config.{name}")
        return apks

    def chosen(self, path, *options):
        return {Path(module["name"]).stem.removeprefix("base-")
                for module in self.json("size", path, *options)["modules"]}

    def test_one_device_takes_one_of_each_kind(self):
        apks = self.splits()
        self.write("app.apks", zip_of({"toc.pb": "", **apks}))
        for name, content in apks.items():
            self.write(f"unpacked/{name}", content)
        self.write("device.json", json.dumps({"supportedAbis": ["armeabi-v7a"], "sdkVersion": 23,
                                              "supportedLocales": ["he-IL"], "screenDensity": 560}))
        for path in ("app.apks", "unpacked"):
            self.assertEqual(self.chosen(path),
                             {"master_2", "arm64_v8a", "xxhdpi", "en", "camera-master"})
            self.assertEqual(self.chosen(path, "--device", "x86_64, MDPI, de-AT, 28"),
                             {"master", "x86", "hdpi", "camera-master", "camera-de"})
            self.assertEqual(self.chosen(path, "--device", "device.json"),
                             {"master", "armeabi_v7a", "xxxhdpi", "iw", "camera-master"})
            self.assertEqual(self.chosen(path, "--device", "x86,hdpi,19"), {"standalone-x86_hdpi"})
            self.assertEqual(len(self.chosen(path, "--device", "all")), len(apks))
        self.assertIn("for one device: arm64-v8a, xxhdpi, en",
                      self.dexlab("diff", "app.apks", "unpacked").stdout)
        report = self.json("size", "app.apks")
        self.assertEqual(report["total"], self.json("segments", "app.apks")["total"])
        self.assertEqual(len(report["files"]), 1)
        self.assert_exact_sums("app.apks", sum(
            len(apks[name]) for name in apks if name not in report["app"]["left_out"]))
        self.assertIn("'arm64' is no ABI",
                      self.dexlab("size", "app.apks", "--device", "arm64", status=2).stderr)

    def test_whole_apks_are_alternatives_only_for_other_processors(self):
        for name in ("debug", "release"):
            self.apk(f"types/{name}.apk", {})
        for abi in ("x86", "arm64-v8a"):
            self.apk(f"abis/{abi}.apk", {f"lib/{abi}/libx.so": "x"})
        self.apk("abis/universal.apk", {"lib/x86/libx.so": "x", "lib/arm64-v8a/libx.so": "x"})
        self.assertEqual(self.chosen("types"), {"debug", "release"})
        self.assertEqual(self.chosen("abis"), {"arm64-v8a"})

    def abi_splits(self, folder, sizes):
        self.apk(f"{folder}/base.apk", {})
        for abi, size in sizes.items():
            self.apk(f"{folder}/{abi}.apk", {
                "AndroidManifest.xml": manifest(split="config." + abi.replace("-", "_")),
                f"lib/{abi}/libx.so": noise(size)})

    def test_diff_tells_of_a_split_that_is_left_out(self):
        self.abi_splits("old", {"arm64-v8a": 100, "x86_64": 100})
        self.abi_splits("new", {"arm64-v8a": 100, "x86_64": 9000})
        growth = Path("new/x86_64.apk").stat().st_size - Path("old/x86_64.apk").stat().st_size
        text = self.dexlab("diff", "old", "new", "--budget", "1%").stdout
        self.assertIn(f"for one device; 1 APK for others changed by +{growth:,} bytes", text)
        self.assertRegex(text, rf"\+{growth:,} .* x86_64.apk\n")
        row, = self.json("diff", "old", "new")["app"]["left_out"]
        self.assertEqual((row["name"], row["change"]), ("x86_64.apk", growth))
        self.assertNotIn("Left out", self.dexlab("diff", "old", "old").stdout)
        for budget in ("abi:x86_64=1%", "abi:x86*=1%"):
            arguments = ("diff", "old", "new", "--budget", budget)
            self.assertIn("--device", self.dexlab(*arguments, status=2).stderr)
            self.dexlab(*arguments, "--device", "all", status=1)

    def test_a_warning_if_no_abi_fits(self):
        self.abi_splits("set", {"arm64-v8a": 100, "x86_64": 100})
        self.write("app.aab", zip_of({"BundleConfig.pb": "", "base/lib/x86_64/libx.so": "x"}))
        for path, device in (("set", "armeabi-v7a"), ("app.aab", "arm64-v8a")):
            self.assertIn(f"no ABI fits the device ({device})",
                          self.dexlab("size", path, "--device", device).stderr)
            for fitting in ("x86_64", "all"):
                self.assertEqual(self.dexlab("size", path, "--device", fitting).stderr, "")
        self.assertEqual(self.dexlab("size", self.apk("one.apk", {"lib/x86/a.so": ""})).stderr, "")

    def test_a_warning_if_whole_apks_of_one_app_are_summed(self):
        for name in ("free", "paid"):
            self.apk(f"{name}.apk", {})
        self.apk("wear.apk", {"AndroidManifest.xml": manifest(package="com.wear")})
        self.assertIn("free.apk and paid.apk are each the whole of com.example",
                      self.dexlab("size", "free.apk", "paid.apk").stderr)
        self.assertEqual(self.dexlab("size", "free.apk", "wear.apk").stderr, "")

    def test_diff_follows_renamed_archives(self):
        wear = {"AndroidManifest.xml": manifest(package="com.wear"), "assets/w": noise(3000)}
        self.apk("old/app-1.0.apk", {"assets/big": noise(9000)})
        self.apk("old/wear-abc.apk", wear)
        self.apk("new/app-1.1.apk", {"assets/big": noise(9100)})
        self.apk("new/wear-def.apk", wear)
        rows = self.json("diff", "old", "new")["app"]["levels"]["entry"]["rows"]
        self.assertEqual([(row["name"], row["status"]) for row in rows if row["change"]],
                         [("app-1.1.apk!assets/big", "grown")])

    def test_a_bundle_is_downloaded_for_one_device(self):
        images = {240: "res/drawable-hdpi/a.png", 640: "res/drawable-xxxhdpi/a.png"}
        table = proto_table({"drawable": {"a": images}, "string": {"s": {"": "S", "de": "Es"}}})
        self.write("app.aab", zip_of({
            "BundleConfig.pb": "", "BUNDLE-METADATA/symbols": noise(900),
            "base/resources.pb": table,
            "base/manifest/AndroidManifest.xml": proto_xml("manifest", {"package": "a.b"}),
            **{f"base/{path}": noise(density) for density, path in images.items()},
            "base/lib/x86/libx.so": noise(70), "base/lib/arm64-v8a/libx.so": noise(80)}))

        def skipped(level, *options):
            rows = self.rows("app.aab", level, *options, key="download")
            return {name for name in rows if rows[name] == 0 and not name.startswith("(")}

        metadata = {"BundleConfig.pb", "BUNDLE-METADATA/symbols"}
        self.assertEqual(skipped("entry"),
                         metadata | {"base/lib/x86/libx.so", "base/" + images[240]})
        self.assertEqual(skipped("entry", "--device", "all"), metadata)
        self.assertEqual(skipped("configuration"), {"hdpi", "de"})
        self.assertEqual(skipped("configuration", "--device", "hdpi,de"), {"xxxhdpi"})
        self.assert_exact_sums("app.aab")


class Diffs(AppCase):
    def setUp(self):
        super().setUp()
        same = {"classes.dex": self.dex({"a.A": 0}), "lib/x86/libold.so": elf({".text": 10})}
        self.apk("old.apk", {**same, "AndroidManifest.xml": manifest(versionCode=1)})
        camera = ("uses-permission", {"name": "android.permission.CAMERA"})
        self.apk("new.apk", {**same, "AndroidManifest.xml": manifest(camera, versionCode=2),
                             "assets/a|b.mp4": noise(30000), "assets/empty": "",
                             "lib/x86/libnew.so": elf({".text": 5000})})

    def test_added_files_are_named_in_every_format(self):
        text = self.dexlab("diff", "old.apk", "new.apk").stdout
        for pattern in (r"App grew by 29\.\d KiB .* DEX size is unchanged", r"added .* assets/a\|b",
                        r"added .* assets/empty", r"\+5,000 .* x86/libnew.so/.text",
                        "versionCode 1 to 2", "added +permission android.permission.CAMERA"):
            self.assertRegex(text, pattern)
        self.assertIn("`assets/a\\|b.mp4`",
                      self.dexlab("diff", "old.apk", "new.apk", "--markdown").stdout)
        self.assertIn("\nentry,assets/a|b.mp4,removed,",
                      self.dexlab("diff", "new.apk", "old.apk", "--csv").stdout)
        report = self.json("diff", "old.apk", "new.apk")
        self.assertEqual(report["change"], 0)
        app = report["app"]
        self.assertEqual(app["change"]["stored"],
                         Path("new.apk").stat().st_size - Path("old.apk").stat().st_size)
        for level in (app["levels"]["entry"], app["levels"]["dependency"]):
            self.assertEqual(sum(row["change"] for row in level["rows"]),
                             app["change"][level["measure"]])

    def test_the_page_holds_both_apps(self):
        self.dexlab("diff", "old.apk", "new.apk", "--html", "page.html")
        data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>',
                                    Path("page.html").read_text())[1])
        entries = [row for row in data["parts"] if row["name"].startswith("entry:")]
        for key, path in (("before", "old.apk"), ("after", "new.apk")):
            self.assertEqual(sum(row.get(key, 0) for row in entries), Path(path).stat().st_size)

    def test_budgets(self):
        statuses = {
            "20kB": 1, "40kB": 0, "total:dex=0": 0, "total:download=20kB": 1,
            "total:uncompressed=32kB": 1, "content:assets=20kB": 1, "content:other=0": 0,
            "entry:assets=20kB": 1, "entry:*.mp4=20kB": 1, "entry:lib/=1kB": 0, "abi:x86=0": 1,
            "elf-section:*/.text=4999": 1, "elf-section:*/.text=5000": 0, "entry:asset=1": 2,
            "content:asset=1": 2, "entri:assets=1": 2, "total:size=1": 2, "owner:A=1": 2,
            "entry:*.ogg=0": 0}
        for budget, status in statuses.items():
            with self.subTest(budget):
                self.dexlab("diff", "old.apk", "new.apk", "--budget", budget, status=status)
        self.dexlab("diff", "old.apk", "new.apk", "--budget", "entry:lib/=1kB", "--bytes",
                    "uncompressed", status=1)
        verdict, = self.json("diff", "old.apk", "new.apk", "--budget", "1kB", status=1)["budgets"]
        self.assertEqual((verdict["change"], verdict["exceeded"]), (0, True))
        self.assertGreater(verdict["app"]["change"], 30000)
