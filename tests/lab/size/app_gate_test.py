"""What a budget excuses in `check`, and what `check` and `explain` name."""

import shutil

from app_case import AppCase, noise, output_of
from testing.android_files import manifest
from testing.programs import zip_of

SUITE = """iterations = 1
warmups = 0
control = false
[benchmark.App]
command = "true"
outputs = ["out"]
owners = "owners.txt"
[benchmark.Lint]
command = "test ! -e broken"
"""
BASE = {"assets/base": noise(10000)}


class AppGate(AppCase):
    def setUp(self):
        super().setUp()
        output_of("git", "init", "-q", "--initial-branch=main")
        self.write("dexlab.toml", SUITE)
        self.write("owners.txt", "assets/pay/ Payments\nassets/map/ Maps\n")

    def commit(self, status=0):
        output_of("git", "add", "--all", "--", ":!.dexlab")
        output_of("git", "-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "-qm",
                  "App")
        self.dexlab("run", status=status)
        return output_of("git", "rev-parse", "HEAD").strip()

    def check(self, budget, *options, status):
        return self.dexlab("check", "--size-only", "--budget", budget, *options,
                           status=status).stdout

    def assert_only_the_devices_library_is_excused(self, write):
        for arm, x86, status in ((1000, 1000, None), (1300, 1000, 0), (1300, 9000, 1)):
            write({"arm64-v8a": arm, "x86_64": x86})
            self.commit()
            if status is not None:
                text = self.check("app.download=1kB", status=status)
        self.assertRegex(text, "output_size .* regressed +not all counted by app.download=1kB")

    def test_another_devices_split_is_not_excused(self):
        def write(sizes):
            self.apk("out/base.apk", BASE)
            for abi, size in sizes.items():
                self.apk(f"out/{abi}.apk", {
                    "AndroidManifest.xml": manifest(split="config." + abi.replace("-", "_")),
                    f"lib/{abi}/libx.so": noise(size)})

        self.assert_only_the_devices_library_is_excused(write)

    def test_another_devices_part_of_a_bundle_is_not_excused(self):
        self.assert_only_the_devices_library_is_excused(lambda sizes: self.write(
            "out/app.aab", zip_of({
                "BundleConfig.pb": "", "base/manifest/AndroidManifest.xml": manifest(),
                "base/assets/base": noise(30000),
                **{f"base/lib/{abi}/libx.so": noise(size) for abi, size in sizes.items()}})))
        self.check("app.stored=9kB", status=0)

    def test_a_file_beside_the_app_is_not_excused(self):
        self.apk("out/app.apk", BASE)
        self.commit()
        self.write("out/main.obb", noise(5000))
        self.commit()
        for metric in ("stored", "uncompressed", "download"):
            self.assertIn("main.obb +5,000 B", self.check(f"app.{metric}=1MB", status=1))
        self.check("app.download=0", "--budget", "output_size=5000", status=0)

    def test_an_owners_budget_covers_its_bytes_and_no_others(self):
        entries = {**BASE, "assets/pay/x": noise(20000)}
        for content in (BASE, entries):
            self.apk("out/app.apk", content)
            self.commit()
        self.check("owner.Payments=50KiB", status=0)
        markdown = self.check("owner.Payments=1KiB", "--markdown", status=1)
        self.assertIn("(+20,000 B) | **regressed**", markdown)
        self.assertNotIn("interval", markdown)

        self.apk("out/app.apk", {**entries, "assets/pay/zeros": bytes(40000),
                                 "assets/map/y": noise(9000)})
        self.commit()
        self.assertRegex(self.check("owner.Payments=50KiB", status=1), "output_size .* regressed")
        self.assertRegex(self.check("owner.Payments=1KiB", status=1),
                         r"App owner.Payments: assets/pay/zeros \+\d+ B\n")

    def test_renamed_apks_are_not_blamed(self):
        for version, entries in (("1.0", {}), ("1.1", {"assets/x.bin": noise(2000)})):
            shutil.rmtree("out", ignore_errors=True)
            self.apk(f"out/app-{version}.apk", {**BASE, **entries})
            self.apk(f"out/wear-{version}.apk", {"AndroidManifest.xml": manifest(package="a.b")})
            self.commit()
        self.assertRegex(self.check("output_size=0", status=1),
                         r"App output_size: app-1.1.apk!assets/x.bin \+[\d,]+ B\n")

    def test_explain_tells_of_a_failure(self):
        self.apk("out/app.apk", BASE)
        passed = self.commit()
        self.write("broken", "")
        broken = self.commit(status=1)
        for options in ((), ("--benchmark", "Lint"), (passed, broken)):
            self.assertIn(f"failed; last passed at {passed[:10]}",
                          self.dexlab("explain", *options).stdout)
        failure, = self.json("explain")["failures"]
        self.assertEqual((failure["benchmark"], failure["last_passed"]), ("Lint", passed))
        self.assertNotIn("Lint", self.dexlab("explain", "--benchmark", "App").stdout)
