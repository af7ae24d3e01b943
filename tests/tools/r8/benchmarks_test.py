"""dexlab-r8 as the built-in toolchain of the lab's shrink benchmarks."""

from case import ShrinkerCase, jar_of
from testing.programs import JAVA_HOME, zip_of


class Dumps(ShrinkerCase):
    def run_dump(self, files: dict) -> str:
        dump = {"build.properties": "tool=R8\nmode=release\nmin-api=24\n",
                "program.jar": jar_of("p/A", "p/Unused"),
                "proguard.config": "-keep class p.A\n-obfuscationdictionary /gone/words.txt\n"}
        self.write("dump.zip", zip_of(dump | files))
        self.write("dexlab.toml", f"""iterations = 1
            warmups = 0
            control = false
            benchmark.App = {{kind = "shrink", dump = "dump.zip", library = "{JAVA_HOME}"}}
            """)
        return self.dexlab("run")

    def test_a_dump_of_r8_is_measured(self):
        self.assertRegex(self.run_dump({}), r"App .* \d+ B")

    def test_what_is_lacking_is_unsupported_and_no_failure(self):
        for files, reason in [({"feature-1.jar": jar_of("q/B")}, "lacks feature splits"),
                              ({"app-res.ap_": ""}, "lacks resource shrinking"),
                              ({"r8-include.txt": "androidx.**"}, "lacks partial shrinking"),
                              ({"program.jar": zip_of({"classes0.dex": ""})}, "DEX input")]:
            self.assertIn(reason, self.run_dump(files))
