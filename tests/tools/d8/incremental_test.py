"""What an incremental build relies on: checksums, the desugaring graph, and files that stay."""

import json
import random
import shutil
import zipfile
import zlib
from pathlib import Path

from case import CompilerCase, files_in
from dex_files import Dex
from sample_app import FLAGS, SampleCase, needs_d8, sample_classes
from testing import class_files as jvm
from testing.class_files import RETURN, ClassFile, counted, op, u2

INTERFACE = jvm.PUBLIC | jvm.INTERFACE | jvm.ABSTRACT
SYNTHETIC = 0x1000
RECORD_TAG = "com/android/tools/r8/RecordTag"


def checksums(dex: Dex) -> dict[str, int]:
    texts = [json.loads(text[3:]) for text in dex.strings() if text.startswith("~~~{")]
    return {name[1:-1]: int(value, 16) for text in texts for name, value in text.items()}


def claims_checksums(dex: Dex) -> bool:
    return any('"has-checksums":true' in text for text in dex.strings())


def dex_in(archive: str) -> Dex:
    with zipfile.ZipFile(archive) as entries:
        return Dex(entries.read("classes.dex"))


class Checksums(SampleCase):
    def test_every_class_has_one_and_an_input_has_its_crc(self):
        dex = self.dex("--checksums", *FLAGS, "in")
        self.assertEqual(sorted(checksums(dex)), sorted(dex.classes()))
        for name, content in sample_classes().items():
            self.assertEqual(checksums(dex)[name.removesuffix(".class")], zlib.crc32(content))
        self.assertTrue(claims_checksums(dex))
        self.assertIn("Checksum verified", self.dexdump(dex, "-c"))

    def test_none_by_default(self):
        dex = self.dex(*FLAGS, "in")
        self.assertEqual((checksums(dex), claims_checksums(dex)), ({}, False))

    def test_helper_changes_only_with_its_own_code(self):
        def of_companion(code, abstract_method):
            cls = ClassFile("I", access=INTERFACE).method("f", code=code, access=jvm.PUBLIC)
            cls.method(abstract_method, code=None, access=jvm.PUBLIC | jvm.ABSTRACT)
            return checksums(self.dex("--checksums", self.save(cls)))["I$-CC"]

        throws = jvm.ACONST_NULL + b"\xbf"
        self.assertEqual(of_companion(RETURN, "g"), of_companion(RETURN, "h"))
        self.assertNotEqual(of_companion(RETURN, "g"), of_companion(throws, "g"))

    def test_merges_keep_them(self):
        self.succeed("--checksums", "--file-per-class", *FLAGS, "--globals-output", "globals",
                     "--output", "parts", "in")
        expected = {}
        for content in files_in("parts").values():
            self.assertEqual(list(checksums(Dex(content))), Dex(content).classes())
            expected |= checksums(Dex(content))
        for flags in (["--checksums"], [], ["--container"]):
            merged = self.dex(*flags, "--globals", "globals", "parts")
            self.assertEqual(sorted(checksums(merged)), sorted([*expected, RECORD_TAG]))
            self.assertLessEqual(expected.items(), checksums(merged).items())
            again = self.dex(self.write("again.dex", merged))
            self.assertEqual(checksums(again), checksums(merged))

    def test_release_merge_keeps_them_only_on_request(self):
        self.write("a.dex", self.dex("--checksums", self.save(ClassFile("A"))))
        self.assertEqual(list(checksums(self.dex("--release", "--checksums", "a.dex"))), ["A"])
        merged = self.dex("--release", "a.dex")
        self.assertEqual((checksums(merged), claims_checksums(merged)), ({}, False))

    def test_input_without_them(self):
        self.write("with.dex", self.dex("--checksums", self.save(ClassFile("A"))))
        self.write("without.dex", self.dex_of(ClassFile("B")))
        self.refuse(["--checksums", "with.dex", "without.dex"],
                    "without.dex: class B has no checksum")
        merged = self.dex("with.dex", "without.dex")
        self.assertEqual((checksums(merged), claims_checksums(merged)), ({}, False))

    def test_text_of_the_program_is_not_taken_for_them(self):
        for text in ("~~~{", '~~~{"LA;":"zz"}', '~~~{"LA;":"1",', '~~~{"LA;":"1"} and more'):
            cls = ClassFile("A")
            cls.method("f", "()Ljava/lang/Object;", cls.load_string(text) + b"\xb0")
            self.refuse(["--checksums", self.write("a.dex", self.dex_of(cls))],
                        "a.dex: class A has no checksum")

    @needs_d8
    def test_d8_merges_ours_with_their_global_classes(self):
        self.succeed("--checksums", "--intermediate", *FLAGS, "--globals-output", "ours.globals",
                     "--output", "ours.zip", "in")
        self.d8_with_checksums("--min-api", 21, "--globals", "ours.globals", "--output", "all.zip",
                               "ours.zip")
        merged = dex_in("all.zip")
        # D8 gives RecordTag this name in a merge, whichever compiler made it.
        self.assertIn("java/lang/Record", merged.classes())
        self.assertLessEqual(checksums(dex_in("ours.zip")).items(), checksums(merged).items())

    @needs_d8
    def test_we_merge_those_of_d8(self):
        self.d8_with_checksums("--intermediate", *FLAGS, "--globals-output", "d8.globals",
                               "--output", "d8.zip", *self.class_files)
        merged = self.dex("--checksums", "--globals", "d8.globals", "d8.zip")
        self.assertLessEqual(checksums(dex_in("d8.zip")).items(), checksums(merged).items())
        self.assertEqual(checksums(merged)["app/Main"],
                         zlib.crc32(sample_classes()["app/Main.class"]))


class GlobalClasses(CompilerCase):
    def test_hold_match_exception_and_no_version_for_d8_to_refuse(self):
        cls = ClassFile("A")
        cls.method("f", "()Ljava/lang/Object;",
                   op(jvm.LDC_W, cls.type("java/lang/MatchException")) + b"\xb0")
        self.compile("--intermediate", "--globals-output", "a.globals", self.save(cls))
        with zipfile.ZipFile("a.globals") as archive:
            self.assertEqual(archive.namelist(), ["kind", "java/lang/MatchException.global"])


class RandomProgram:
    """Interfaces I0 to I3 and classes C0 to C5, each of which may extend those before it. C3 to C5
    are a nest. Between them they ask every kind of question about another class."""

    NAMES = [f"I{i}" for i in range(4)] + [f"C{i}" for i in range(6)]
    OF_LIBRARY = ["java/io/Serializable", "java/util/concurrent/ExecutorService"]

    def __init__(self, seed: int):
        self.random = random.Random(seed)

    def some(self, items: list, share: float = 0.4) -> list:
        return [item for item in items if self.random.random() < share]

    def make(self, name: str) -> ClassFile:
        earlier = self.NAMES[:self.NAMES.index(name)]
        interfaces = self.some([each for each in earlier if each[0] == "I"])
        interfaces += self.some(self.OF_LIBRARY, 0.15)
        if name[0] == "I":
            cls = ClassFile(name, interfaces=interfaces, access=INTERFACE, version=55)
        else:
            classes = ["java/lang/Object", "java/lang/Exception", *earlier[4:]]
            superclass = self.random.choice(classes)
            cls = ClassFile(name, superclass, interfaces, self.random.choice([0, jvm.PUBLIC]), 55)
        for method in self.some(["f", "g", "close"]):
            cls.method(method, access=jvm.PUBLIC)
        if self.random.random() < 0.3:
            cls.fields.append(u2(0x19, cls.utf8("FIELD"), cls.utf8("I"), 0))
            cls.method("<clinit>", access=jvm.STATIC)
        self.add_uses(cls)
        if name >= "C3" and name[0] == "C":
            self.add_nest(cls)
        return cls

    def add_uses(self, cls: ClassFile) -> None:
        given, returned = (self.random.choice(self.NAMES) for _ in range(2))
        cls.method("widen", f"(L{given};)L{returned};", jvm.ALOAD_0 + b"\xb0")
        closed = self.random.choice(self.NAMES[4:])
        cls.method("end", f"(L{closed};)V",
                   jvm.ALOAD_0 + op(0xb6, cls.member(closed, "close", "()V")) + RETURN)
        holder = cls.type(self.random.choice(self.NAMES[:4]))
        callee = cls.constant(11, u2(holder, cls.name_and_type("call", "()V")))
        cls.method("call", code=op(jvm.INVOKESTATIC, callee) + RETURN)

    def add_nest(self, cls: ClassFile) -> None:
        if cls.name == "C3":
            members = counted([u2(cls.type("C4")), u2(cls.type("C5"))])
            cls.attributes.append(cls.attribute("NestMembers", members))
        else:
            cls.attributes.append(cls.attribute("NestHost", u2(cls.type("C3"))))
        cls.method("hidden", access=jvm.PRIVATE | jvm.STATIC)
        calls = [op(jvm.INVOKESTATIC, cls.member(mate, "hidden", "()V"))
                 for mate in self.some(["C3", "C4", "C5"])]
        cls.method("pry", code=b"".join(calls) + RETURN)


class DesugarGraph(SampleCase):
    def graph(self, *arguments) -> dict:
        self.succeed("--file-per-class-file", *FLAGS, "--desugar-graph-output", "graph.json",
                     *arguments)
        return json.loads(Path("graph.json").read_text())

    def test_names_supertypes_mates_and_where_they_are(self):
        Path("in/app/Main$Inner.class").unlink()
        graph = self.graph("--classpath", "in", "--output", "out", "in/app/Main.class")
        self.assertEqual(graph, {
            "dependencies": {"app.Main": ["app.Greeter", "app.Main$Inner"]},
            "origins": {"app.Greeter": "in/app/Greeter.class", "app.Main": "in/app/Main.class",
                        "app.Main$Inner": None}})

    def test_threads_do_not_change_it(self):
        flags = ["--globals-output", "out", "--output", "out", "in", "--thread-count"]
        self.assertEqual(self.graph(*flags, 1), self.graph(*flags, 8))

    def test_recompiling_what_it_names_equals_a_full_build(self):
        indirect_changes = spared = 0
        for seed in range(12):
            program = RandomProgram(seed)
            for folder in ("classes", "kept"):
                shutil.rmtree(folder, ignore_errors=True)
            for name in program.NAMES:
                self.write(f"classes/{name}.class", program.make(name))
            needs = self.graph("--output", "kept", "classes")["dependencies"]
            for step in range(10):
                edited = program.random.choice(program.NAMES)
                before = files_in("kept")
                self.write(f"classes/{edited}.class", program.make(edited))
                dirty = {name for name in needs if edited in needs[name]} | {edited}
                if program.random.random() < 0.2:
                    Path(f"classes/{edited}.class").unlink()
                    Path(f"kept/{edited}.dex").unlink(missing_ok=True)
                    needs.pop(edited, None)
                    dirty.remove(edited)
                if dirty:
                    inputs = [f"classes/{name}.class" for name in sorted(dirty)]
                    graph = self.graph("--classpath", "classes", "--output", "kept", *inputs)
                    needs |= graph["dependencies"]
                shutil.rmtree("full", ignore_errors=True)
                self.succeed("--file-per-class-file", *FLAGS, "--output", "full", "classes")
                full = files_in("full")
                self.assertEqual(files_in("kept"), full, f"seed {seed}, step {step}")
                indirect_changes += sum(before.get(name) != full[name]
                                        for name in full if name != f"{edited}.dex")
                spared += len(full) - len(dirty)
        # Neither an empty graph nor a complete one would pass.
        self.assertGreater(indirect_changes, 50)
        self.assertGreater(spared, 200)


class OutputInsideAnInput(CompilerCase):
    def test_earlier_output_is_not_read(self):
        for flags in ([], ["--file-per-class"]):
            shutil.rmtree("in", ignore_errors=True)
            for name in ("A", "B"):
                self.write(f"in/{name}.class", ClassFile(name))
            self.succeed(*flags, "--output", "in/out", "in")
            self.write("in/A.class", ClassFile("A").method("added"))
            self.succeed(*flags, "--output", "in/out", "in")
            self.assertEqual(files_in("in/out"), self.compile(*flags, "in/A.class", "in/B.class"))

    def test_other_dex_files_there_are_read(self):
        self.succeed("--file-per-class", "--output", "in/out", self.save(ClassFile("A")))
        for _ in range(2):
            self.succeed("--output", "in/out", "in")
            self.assertEqual(Dex(Path("in/out/classes.dex").read_bytes()).classes(), ["A"])


class InterfaceThatGainedCode(CompilerCase):
    """An earlier tool moved f() to the companion, and then a coverage tool added probe()."""

    def setUp(self):
        super().setUp()
        interface = ClassFile("I", access=INTERFACE).method("probe")
        interface.method("f", code=None, access=jvm.PUBLIC | jvm.ABSTRACT)
        companion = ClassFile("I$-CC", access=jvm.PUBLIC | SYNTHETIC).method("$default$f", "(LI;)V")
        self.library = self.jar(interface, companion)
        self.class_files = [self.save(interface), self.save(companion)]

    def test_compiling_either_class_again_changes_nothing(self):
        for mode in ("--file-per-class", "--file-per-class-file"):
            expected = self.compile(mode, "--checksums", self.library)
            for path in self.class_files:
                self.succeed(mode, "--checksums", "--classpath", self.library,
                             "--output", "out", path)
                self.assertEqual(files_in("out"), expected)
            self.succeed("--output", "merged.zip", "out")
            merged = dex_in("merged.zip")
            self.assertEqual(sorted(merged.classes()), ["I", "I$-CC"])
            self.assertLessEqual({"probe", "$default$f"}, set(merged.strings()))

    def test_companion_is_not_replaced_for_lack_of_a_class_path(self):
        self.compile("--file-per-class", self.library)
        self.refuse(["--file-per-class", "--output", "out", "I.class"],
                    r"out/I\$-CC.dex: I\$-CC.\$default\$f\(I\) would be lost")
