"""The files that describe a compile: profiles, lists, mappings, metadata and dumps."""

import hashlib
import io
import json
import re
import zipfile
from pathlib import Path

from case import TEXT_FORMS, declaring, files_in, marker
from dex_files import Dex
from sample_app import FLAGS, SampleCase, needs_d8, sample_classes
from testing.class_files import ClassFile
from testing.programs import zip_of


def entries_of(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class ArtProfile(SampleCase):
    def rewritten(self, *rules: str, flags=(), inputs=("in",)) -> list[str]:
        """With "#" for each hash in a name."""
        self.write("given.txt", "\n".join(rules))
        self.compile(*FLAGS, *flags, "--art-profile", "given.txt", "profile.txt", *inputs)
        text = re.sub(r"(?<=/-\$)\w{11}", "#", Path("profile.txt").read_text())
        return re.sub(r"-\w{6}(?=\()", "-#", text).splitlines()

    def test_rules_stay_in_order_if_their_item_exists(self):
        self.assertEqual(
            self.rewritten("PHLapp/Main;-><init>()V+Lapp/Main;", "Lapp/Gone;", "[[Lapp/Main;", "[I",
                           "HLapp/Main;->gone()V", "SLjava/lang/String;->length()I", "Lapp/Main;",
                           "SLapp/Main;-><init>()V"),
            ["Lapp/Main;", "HSPLapp/Main;-><init>()V", "Ljava/lang/String;",
             "SLjava/lang/String;->length()I"])

    def test_default_method_passes_to_its_companion_and_forwarders(self):
        self.assertEqual(self.rewritten("HLapp/Greeter;->greet()Ljava/lang/String;"), [
            "Lapp/Greeter;",
            "HLapp/Greeter;->greet()Ljava/lang/String;",
            "Lapp/Greeter$-CC;",
            "HLapp/Greeter$-CC;->$default$greet(Lapp/Greeter;)Ljava/lang/String;",
            "Lapp/Main;",
            "HLapp/Main;->greet()Ljava/lang/String;"])

    def test_static_method_moves_and_its_backport_is_added(self):
        self.assertEqual(
            self.rewritten("SPLapp/Greeter;->decorate(Ljava/lang/String;)Ljava/lang/String;"), [
                "Lapp/Greeter$-CC;",
                "SPLapp/Greeter$-CC;->decorate(Ljava/lang/String;)Ljava/lang/String;",
                "Ldexlab/-$#;",
                "SPLdexlab/-$#;->repeat(Ljava/lang/String;I)Ljava/lang/String;"])

    def test_lambda_runs_if_its_body_does(self):
        made = ["Lapp/Main;", "SLapp/Main;->hot()Ljava/lang/Runnable;", "Lapp/Main$-0;",
                "SLapp/Main$-0;-><init>(Lapp/Main;)V"]
        self.assertEqual(self.rewritten(made[1]), made)
        self.assertEqual(
            self.rewritten(made[1], "HLapp/Main;->lambda$hot$0()V", flags=["--release"]),
            [*made, "HLapp/Main$-0;->run()V", "HLapp/Main;->lambda$hot$0(Lapp/Main;)V"])

    def test_reference_to_a_virtual_method_runs_where_it_is_made(self):
        rule = "HLapp/Main;->reference(Ljava/lang/Object;)Ljava/util/function/Supplier;"
        self.assertIn("HLapp/-$#;->get()Ljava/lang/Object;", self.rewritten(rule))

    def test_bridge_and_record_superclass(self):
        self.assertEqual(self.rewritten("HLapp/Main$Inner;->peek()I", "Lapp/Pair;")[3:], [
            "Lapp/Main;", "HLapp/Main;->-$$Nest$fgetsecret(Lapp/Main;)I",
            "Lcom/android/tools/r8/RecordTag;"])

    def test_merge_keeps_a_profile_of_its_inputs(self):
        rules = self.rewritten("HLapp/Greeter;->greet()Ljava/lang/String;")
        dex = self.write("app.dex", Path("out/classes.dex").read_bytes())
        self.assertEqual(self.rewritten(*rules, inputs=[dex]), rules)

    def test_forms_of_the_text(self):
        text = "# Why\nHLapp/Main$Inner;->peek()I\nLapp/Main;\n"
        for name, form in TEXT_FORMS.items():
            self.assertEqual(self.rewritten(form(text)), self.rewritten(text), name)

    def test_mistakes(self):
        for line in ("app.Main", "Lapp/**;", "HLapp/Main;->**(**)**", "HLapp/Main;->f(int)V"):
            self.refuse([*FLAGS, "--art-profile", self.write("given.txt", line), "new.txt", "in"],
                        "given.txt:1: expected a rule without wildcards")
        self.refuse(["in", "--art-profile", "given.txt"], "--art-profile needs a value")


class MainDexList(SampleCase):
    def test_has_the_listed_classes_and_their_helpers(self):
        files = self.compile(*FLAGS, "--main-dex-list", self.write("list", "app/Main.class"),
                             "--main-dex-list-output", "main.txt", "in")
        listed = Path("main.txt").read_text().splitlines()
        self.assertLessEqual({"app/Main.class", "app/Main$-0.class"}, set(listed))
        names = sorted(Dex(files["classes.dex"]).classes(), key=lambda name: name + ";")
        self.assertEqual(listed, [f"{name}.class" for name in names])

    def test_needs_a_list(self):
        self.refuse(["--main-dex-list-output", "main.txt", "in"], ".*needs --main-dex-list")


class Mapping(SampleCase):
    TRACE = ("\tat app.Greeter$-CC.$default$greet(Main.java:4)\n"
             "\tat app.Main.greet(Unknown Source)\n"
             "\tat app.Main.lambda$hot$0(Main.java:18)\n\tat app.Main$-0.run(Unknown Source)\n"
             "\tat app.Main.hot(Main.java:18)\n")
    RESTORED = ("\tat app.Greeter.greet(Main.java:4)\n\tat app.Main.lambda$hot$0(Main.java:18)\n"
                "\tat app.Main.hot(Main.java:18)\n")
    GIVEN = ("# compiler: R8\nshop.Cart -> app.Greeter:\n"
             "    3:4:java.lang.String total():30:31 -> greet\n"
             "    9:9:void clear():50:50 -> unused\na.First -> app.Pair:\n")

    def mapping(self, *flags) -> str:
        self.output = self.dex("--release", *FLAGS, *flags, "--pg-map-output", "map.txt", "in")
        return Path("map.txt").read_text()

    def test_says_what_moved_and_what_was_made(self):
        self.assertIn("""
app.Greeter$-CC -> app.Greeter$-CC:
# {"id":"sourceFile","fileName":"Main.java"}
# {"id":"com.android.tools.r8.synthesized"}
    4:4:java.lang.String app.Greeter.greet():4:4 -> $default$greet
      # {"id":"com.android.tools.r8.residualsignature",\
"signature":"(Lapp/Greeter;)Ljava/lang/String;"}
""", self.mapping())
        self.assertIn('    void run() -> run\n      # {"id":"com.android.tools.r8.synthesized"}\n',
                      self.mapping())

    def test_marker_has_its_hash(self):
        digest, body = self.mapping().split("# pg_map_hash: SHA-256 ")[1].split("\n", 1)
        self.assertEqual(hashlib.sha256(body.encode()).hexdigest(), digest)
        self.assertEqual(marker(self.output)["pg-map-id"], digest)

    def test_builds_on_the_mapping_of_the_inputs(self):
        mapping = self.mapping("--pg-map", self.write("given.txt", self.GIVEN))
        for line in self.GIVEN.splitlines()[1:]:
            self.assertIn(line + "\n", mapping)
        self.assertIn("    3:4:java.lang.String shop.Cart.total():30:31 -> $default$greet\n",
                      mapping)
        for name, form in TEXT_FORMS.items():
            self.write("given.txt", form(self.GIVEN))
            self.assertEqual(self.mapping("--pg-map", "given.txt"), mapping, name)

    def test_given_mapping_orders_the_classes(self):
        jar = self.jar(ClassFile("a"), ClassFile("b"), *declaring("fields", 70000))
        self.write("given.txt", "z.Last -> a:\nc.First -> b:\n")
        files = self.compile("--min-api", 21, "--pg-map", "given.txt", jar)
        self.assertEqual([{"a", "b"} & set(Dex(content).classes()) for content in files.values()],
                         [{"b"}, {"a"}])
        self.refuse(["--pg-map", self.write("notes.txt", "hello"), jar], "notes.txt, line 1: ")

    def test_partitions_hold_the_same(self):
        mapping = self.mapping("--partition-map-output", "map.zip")
        entries = entries_of(Path("map.zip").read_bytes())
        self.assertIn(";".join(list(entries)[:-1]).encode(), entries.pop("METADATA"))
        preamble = ('# {"id":"partitionSourceFiles",'
                    '"fileNameMappings":{"app.Greeter":"Main.java"}}\n')
        text = b"".join(entries.values()).decode()
        self.assertEqual(text.count(preamble), 1)
        self.assertEqual(text.replace(preamble, ""), mapping.split("\n", 7)[7])

    @needs_d8
    def test_retrace_restores_a_trace_from_either_form(self):
        self.mapping("--partition-map-output", "map.zip")
        for source in (["map.txt"], ["--partition-map", "map.zip"]):
            self.assertEqual(self.java("com.android.tools.r8.retrace.Retrace", *source,
                                       self.write("trace", self.TRACE)), self.RESTORED)


class BuildMetadata(SampleCase):
    def test_describes_each_file(self):
        files = self.compile(*FLAGS, "--startup-profile", self.write("list", "Lapp/Pair;"),
                             "--build-metadata-output", "build.json", "in")
        self.assertEqual(json.loads(Path("build.json").read_text()), {
            "dexFiles": [{"checksum": hashlib.sha256(files[name]).hexdigest(),
                          "sizeInBytes": len(files[name]), "startup": name == "classes.dex"}
                         for name in ("classes.dex", "classes2.dex")],
            "options": {"minApiLevel": "21", "isDebugModeEnabled": True},
            "version": self.succeed("--version").stdout.split()[1]})


class Dump(SampleCase):
    def dump(self, *arguments) -> dict[str, bytes]:
        result = self.run_compiler("--dumpinputtofile", "dump.zip", "--output", "out", *arguments)
        self.assertIn("dexlab-d8: info: dumped the inputs to dump.zip\n", result.stderr)
        self.status = result.returncode
        return entries_of(Path("dump.zip").read_bytes())

    def test_holds_every_input(self):
        library = zip_of({"android/View.class": ClassFile("android/View"), "res/a.png": ""})
        self.write("path/p/B.class", ClassFile("p/B"))
        dump = self.dump(
            "--release", "--min-api", 21, "--thread-count", 3, "--android-platform-build",
            "--lib", self.write("android.jar", library), "--lib", "android.jar",
            "--classpath", "path", "--startup-profile", self.write("start", "Lapp/Main;"),
            "--art-profile", self.write("hot", "Lapp/Pair;"), "new.txt",
            "--pg-map", self.write("map", "a.A -> app.Main:"),
            "in", self.write("a.dex", self.dex_of(ClassFile("A"))))
        self.assertEqual(self.status, 0)
        self.assertEqual(entries_of(dump.pop("program.jar")),
                         {**sample_classes(), "classes0.dex": Path("a.dex").read_bytes()})
        self.assertEqual(list(entries_of(dump.pop("classpath.jar"))), ["p/B.class"])
        self.assertEqual(list(entries_of(dump.pop("library.jar"))),
                         ["android/View.class", "android/View.class.1.dup"])
        self.assertEqual(dump.pop("build.properties").decode().split(), [
            "tool=D8", "thread-count=3", "backend=DEX", "mode=release", "min-api=21",
            "optimize-multidex-for-linear-alloc=false", "desugar-state=ON",
            "enable-missing-library-api-modeling=false", "android-platform-build=true",
            "intermediate=false"])
        self.assertRegex(dump.pop("r8-version"), b"^dexlab-d8 ")
        self.assertEqual(dump, {"startup-profile-1.txt": b"Lapp/Main;",
                                "art-profile-1.txt": b"Lapp/Pair;",
                                "proguard_input.map": b"a.A -> app.Main:"})

    def test_compiles_to_the_same_bytes_without_the_jdk(self):
        for name, content in self.dump(*FLAGS, "in").items():
            self.write(name, content)
        expected = files_in("out")
        self.assertEqual(self.compile("--min-api", 21, "--lib", "library.jar", "--classpath",
                                      "classpath.jar", "program.jar"), expected)

    def test_stays_when_the_compile_fails(self):
        cut = bytes(ClassFile("A"))[:20]
        dump = self.dump(self.write("A.class", cut))
        self.assertEqual((self.status, list(entries_of(dump["program.jar"]).values())), (1, [cut]))

    def test_directory_gets_one_for_each_compile_that_differs(self):
        for name in ("A", "B", "A"):
            self.succeed("--dumpinputtodirectory", "dumps", self.save(ClassFile(name)))
        self.assertRegex(" ".join(files_in("dumps")), r"\Adump\d+\.zip dump\d+\.zip\Z")


class ApiLevels(SampleCase):
    LEVELS = '<api version="2"><class name="java/lang/Object" since="1"/></api>'

    def test_dump_and_metadata_have_them_unless_the_build_is_the_platform(self):
        self.write("sdk/data/api-versions.xml", self.LEVELS)
        self.write("sdk/android.jar", zip_of({"android/View.class": ClassFile("android/View")}))
        for flags, levels in (([], self.LEVELS.encode()), (["--android-platform-build"], None)):
            self.succeed(*flags, "--lib", "sdk/android.jar", "--dumpinputtofile", "dump.zip",
                         "--build-metadata-output", "build.json", self.save(ClassFile("A")),
                         env={"XDG_CACHE_HOME": str(self.folder / "cache")})
            dump = entries_of(Path("dump.zip").read_bytes())
            self.assertEqual(dump.get("api-versions.xml"), levels)
            self.assertEqual(b"api-modeling=true" in dump["build.properties"], bool(levels))
            self.assertEqual(b'"apiModeling":{}' in Path("build.json").read_bytes(), bool(levels))


class Guards(SampleCase):
    OUTPUTS = (["--art-profile", "hot.txt"], ["--main-dex-list-output"], ["--pg-map-output"],
               ["--partition-map-output"], ["--build-metadata-output"], ["--desugar-graph-output"],
               ["--dumpinputtofile"])

    def setUp(self):
        super().setUp()
        self.write("hot.txt", "LA;")
        self.common = ["--main-dex-list", self.write("list.txt", "A.class"), "--output", "out",
                       self.jar(ClassFile("A"))]

    def keeps(self, arguments, message):
        before = files_in(".")
        self.refuse([*self.common, *arguments], message)
        self.assertEqual(files_in("."), before)

    def test_each_replaces_only_its_own_kind(self):
        others = [self.write("notes.txt", "Mine\n"),
                  self.write("package.json", '{"dependencies": {}}'),
                  self.write("photos.zip", zip_of({"a.png": ""})),
                  self.write("mapping.txt", "# compiler: R8\na.A -> a:\n")]
        for number, flag in enumerate(self.OUTPUTS):
            for _ in range(2):
                self.succeed(*self.common, *flag, f"own/{number}")
            for path in ("app.jar", "list.txt"):
                self.keeps([*flag, path], f"{path}: {flag[0]} would overwrite an input")
            for path in others + [f"own/{earlier}" for earlier in range(number)]:
                self.keeps([*flag, path], f"{path}: {flag[0]} would overwrite a file that is not")
        self.keeps(["--art-profile", "hot.txt", "hot.txt"], "hot.txt: .* would overwrite an input")

    def test_failure_writes_none(self):
        for flag in self.OUTPUTS[:-1]:
            self.keeps([*flag, "new", "app.jar"], ".*defined twice")
            self.keeps([*flag, "out/classes.dex"], "out/classes.dex: two outputs")
            self.keeps([*flag, "app.jar/new"], "app.jar/new: ")
