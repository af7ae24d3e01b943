"""Bytes by dependency and by owner, in the commands and through the history to the gate."""

from app_case import AppCase, class_entries, noise, output_of
from testing.android_files import elf, field, resource_table
from testing.programs import zip_of

OWNERS = """# The last line that fits applies.
com.example          App team
com.example.pay      Payments
assets/pay/          Payments
dependency:androidx  Platform
resource:string/h*   App team
"""


class OwnershipCase(AppCase):
    def app(self, name, version="1.2.0", padding=0, entries=None):
        classes = {"com.example.Main": 0, "com.example.pay.Card": 300, "com.example.payroll.P": 0,
                   "androidx.core.view.View": padding, "com.ibm.icu.text.Text": 0}
        return self.apk(name, {
            "classes.dex": self.dex(classes), "META-INF/androidx.core_core.version": version + "\n",
            "com/ibm/icu/impl/data/de.res": noise(4000), "assets/pay/logo": noise(700),
            "resources.arsc": resource_table({"string": {"hi": {"": "Hi"}}}),
            "lib/x86/libx.so": elf({".text": 9}), **(entries or {})})


class Dependencies(OwnershipCase):
    def test_recorded_versions_and_packages(self):
        self.app("app.apk", entries={
            "classes2.dex": self.dex({"kotlinx.coroutines.Job": 0, "okio.Sink": 0, "a.b.c": 0,
                                      "com.google.android.gms.tasks.Task": 0}),
            "META-INF/kotlinx_coroutines_core.version": "1.7.1",
            "META-INF/com.ibm.icu_icu.version": "task ':writeVersionFile' property 'version'",
            "META-INF/maven/com.squareup.okio/okio/pom.properties":
                "#Maven\r\nversion=3.0\r\ngroupId=com.squareup.okio\r\nartifactId=okio\r\n",
            "play-services-tasks.properties": "version=18.0.2\nclient=play-services-tasks\n"})
        versions = self.rows("app.apk", "dependency", key="version")
        self.assertEqual({name: version for name, version in versions.items() if version},
                         {"androidx.core": "1.2.0", "kotlinx.coroutines": "1.7.1", "okio": "3.0",
                          "com.google.android.gms.tasks": "18.0.2"})
        rows, classes = self.rows("app.apk", "dependency"), self.rows("app.apk", "class")
        self.assertEqual(rows["com.ibm.icu"], 4000 + classes["com.ibm.icu.text.Text"])
        self.assertEqual(rows["com.example"],
                         sum(classes[name] for name in classes if name.startswith("com.example")))
        self.assertEqual(rows["(obfuscated packages)"], classes["a.b.c"])
        self.assert_exact_sums("app.apk")

    def test_a_bundle_lists_its_libraries(self):
        library = field(1, field(1, "com.google.guava"), field(2, "guava"), field(5, "33.0"))
        self.write("app.aab", zip_of({
            "BundleConfig.pb": "",
            "base/dex/classes.dex": self.dex({"com.google.common.base.A": 0}),
            "BUNDLE-METADATA/com.android.tools.build.libraries/dependencies.pb": field(1,
                                                                                       library)}))
        self.assertEqual(self.rows("app.aab", "dependency", key="version")["com.google.common"],
                         "33.0")

    def test_diff_names_the_upgrade(self):
        self.app("old.apk", "1.2.0", 200)
        self.app("new.apk", "1.9.0", 3200)
        self.assertRegex(self.dexlab("diff", "old.apk", "new.apk").stdout,
                         r"\+3,000 .* androidx.core 1.2.0 to 1.9.0\n")
        self.dexlab("diff", "old.apk", "new.apk", "--budget", "dependency:androidx=3000")
        self.dexlab("diff", "old.apk", "new.apk", "--budget", "dependency:androidx=2999", status=1)

    def test_jars_tell_exactly(self):
        self.app("app.apk",
                 entries={"classes2.dex": self.dex({"com.example.pay.Card$$Lambda0": 0})})
        self.write("cache/files-2.1/com.bank/pay/2.0/f00d/pay-2.0.aar", zip_of({
            "classes.jar": zip_of(class_entries({"com.example.pay.Card": 0})),
            "assets/pay/logo": "",
            "jni/x86/libx.so": "",
            "res/values/values.xml": '<resources><string name="hi"/></resources>'}))
        for version in ("73.2", "74.1"):
            self.write(f"{version}/icu4j-{version}.jar",
                       zip_of({"com/ibm/icu/impl/data/de.res": ""}))
        options = ("--jars", "cache", "--jars", "73.2/icu4j-73.2.jar")
        rows, classes = self.rows("app.apk", "dependency", *options), self.rows("app.apk", "class")
        self.assertEqual(rows["icu4j"], 4000)
        self.assertEqual(rows["com.bank:pay"],
                         classes["com.example.pay.Card"] +
                         classes["com.example.pay.Card$$Lambda0"] +
                         700 + len(elf({".text": 9})) +
                         self.rows("app.apk", "resource")["string/hi"])
        self.assertIn("icu4j 73.2 to 74.1", self.dexlab(
            "diff", "app.apk", "app.apk", "--old-jars", "73.2", "--new-jars", "74.1").stdout)
        self.assertIn("absent.jar",
                      self.dexlab("size", "app.apk", "--jars", "absent.jar", status=2).stderr)


class Owners(OwnershipCase):
    def test_the_last_rule_that_fits_applies(self):
        self.app("app.apk")
        rows = self.rows("app.apk", "owner", "--owners", self.write("owners.txt", OWNERS))
        classes = self.rows("app.apk", "class")
        self.assertEqual(rows["Payments"], classes["com.example.pay.Card"] + 700)
        self.assertEqual(rows["Platform"], classes["androidx.core.view.View"])
        self.assertEqual(rows["App team"], classes["com.example.Main"] +
                         classes["com.example.payroll.P"]
                         + self.rows("app.apk", "resource")["string/hi"])
        self.assertEqual(sum(rows.values()), self.json("size", "app.apk")["app"]["uncompressed"])

        pairs = [line.split(None, 1) for line in OWNERS.splitlines()[1:]]
        for form in ("{},{}\r\n", '"{}";"{}";\r\n;;\r\n', "  {}\t{}  # Why\r", "{} = {}\n\n"):
            self.write("saved.txt", "\ufeff" + "".join(form.format(*pair) for pair in pairs))
            self.assertEqual(self.rows("app.apk", "owner", "--owners", "saved.txt"), rows, form)

    def test_mistakes_name_their_line(self):
        self.app("app.apk")
        for text, status, message in (("\ncom.example\n", 2,
                                       "line 2: write a pattern and then its owner"),
                                      ("dependancy:a A", 2, "did you mean 'dependency'"),
                                      ("com.example A, B", 2, "only one owner"),
                                      ("com.exmple A", 0, "line 1: nothing fits 'com.exmple'")):
            self.write("owners.txt", text)
            self.assertIn(message, self.dexlab("size", "app.apk", "--owners", "owners.txt",
                                               status=status).stderr)


class Compiled(OwnershipCase):
    def test_the_jars_that_the_lab_compiled_are_dependencies(self):
        self.write("own.jar", zip_of(class_entries({"a.Main": 0})))
        for version, padding in (("1.0", 200), ("1.1", 700)):
            self.write(f"lib-{version}.jar", zip_of(class_entries({"a.Library": padding})))
            self.write("dexlab.toml", "iterations = 1\nwarmups = 0\ncontrol = false\n"
                       f'[benchmark.App]\nprogram = ["own.jar", "lib-{version}.jar"]\n')
            self.dexlab("run")
        found, = self.json("explain")["benchmarks"]
        first = found["dependencies"][0]
        self.assertEqual([first[key] for key in ("name", "old_version", "new_version", "growth")],
                         ["lib", "1.0", "1.1", 500])
        self.assertEqual(found["entries"], [])


class Gate(OwnershipCase):
    def commit(self):
        output_of("git", "add", "app.apk", "dexlab.toml", "owners.txt")
        output_of("git", "-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "-qm",
                  "App")
        self.dexlab("run")

    def check(self, *options, status):
        return self.dexlab("check", "--size-only", *options, status=status).stdout

    def setUp(self):
        super().setUp()
        output_of("git", "init", "-q", "--initial-branch=main")
        self.write("dexlab.toml", 'iterations = 1\nwarmups = 0\ncontrol = false\n[benchmark.App]\n'
                   'command = "true"\noutputs = ["app.apk"]\nowners = "owners.txt"\n')
        self.write("owners.txt", OWNERS)
        self.app("app.apk")
        self.commit()

    def test_an_asset_that_triples_the_apk_is_named(self):
        self.app("app.apk", entries={"assets/pay/intro.mp4": noise(16000)})
        self.commit()
        self.assertIn("App output_size: assets/pay/intro.mp4 +", self.check(status=1))
        self.assertRegex(self.dexlab("explain").stdout, r"assets/pay/intro.mp4 .* added")
        self.assertNotIn("app.download", self.dexlab("detect").stdout)
        self.check("--budget", "app.download=20kB", status=0)
        self.assertIn("App app.assets: assets/pay/intro.mp4",
                      self.check("--budget", "output_size=1MB", "--limit", "app.assets=9kB",
                                 status=1))
        self.check("--budget", "output_size=1MB", "--budget", "owner.Payments=16000", status=0)
        self.check("--budget", "output_size=1MB", "--budget", "owner.Payments=15999", status=1)

        self.dexlab("import", ".dexlab/history.db", "--db", "copy.db")
        self.dexlab("history", "prune", "--keep-details", "2", "--yes", "--db", "copy.db")
        found, = self.json("explain", "--db", "copy.db")["benchmarks"]
        self.assertEqual([(row["name"], row["growth"]) for row in found["owners"]][0],
                         ("Payments", 16000))
        growth, = (row["after"] - row["before"] for row in found["metrics"]
                   if row["metric"] == "output_size")
        self.assertEqual(sum(row["growth"] for row in found["entries"]), growth)
        self.dexlab("history", "prune", "--keep-details", "1", "--yes", "--db", "copy.db")
        self.assertEqual(self.json("explain", "--db", "copy.db")["benchmarks"][0]["entries"], [])

    def test_an_upgrade_is_named(self):
        self.app("app.apk", "1.9.0", 3000)
        self.commit()
        self.assertIn("App dex_size: androidx.core 1.2.0 to 1.9.0 +", self.check(status=1))

    def test_a_history_of_version_2_is_read_and_migrated(self):
        output_of("sqlite3", ".dexlab/history.db", "DROP TABLE parts; PRAGMA user_version = 2")
        self.assertIn("App", self.dexlab("history", "list").stdout)
        self.app("app.apk", "1.9.0", 3000)
        self.commit()
        found, = self.json("explain")["benchmarks"]
        self.assertEqual((found["classes"][0]["name"], found["entries"]),
                         ("androidx.core.view.View", []))
