"""The DEX that is written: versions, multidex, the container, wide strings and shared items."""

import hashlib
import re
import struct

from case import CompilerCase, declaring
from dex_files import CODE, DEBUG_INFO, FIELDS, METHODS, STRINGS, TYPES, Dex
from testing import class_files as jvm
from testing.class_files import RETURN, ClassFile, counted, op, u2
from testing.programs import GUAVA, JAVA_HOME, SHARED_DATA

A = ClassFile("p/A").method("f")


def mentioning(name: str, tag: bytes, texts) -> ClassFile:
    """A class whose annotation lists strings (b"s") or types (b"c")."""
    cls = ClassFile(name)
    return cls.annotate(b"[" + counted([tag + u2(cls.utf8(text)) for text in texts]))


class Versions(CompilerCase):
    def with_version(self, version: int) -> str:
        return self.write("a.dex", self.dex_of(A).patch(4, b"%03d" % version))

    def test_min_api_chooses_the_version(self):
        for api, version in {1: 35, 23: 35, 24: 37, 25: 37, 26: 38, 27: 38, 28: 39, 36: 39}.items():
            self.assertEqual(self.dex_of(A, min_api=api).version, version, api)

    def test_input_version_raises_an_implicit_min_api(self):
        for read, written in {35: 35, 36: 35, 37: 37, 38: 38, 39: 39, 40: 40}.items():
            merged = self.dex(self.with_version(read))
            self.assertEqual((merged.version, merged.classes()), (written, ["p/A"]))

    def test_input_newer_than_an_explicit_min_api_is_refused(self):
        self.refuse(["--min-api", 25, self.with_version(38)],
                    "a.dex: DEX version 038 needs --min-api 26 or more, not 25")

    def test_unknown_versions_are_refused(self):
        for version in (34, 42):
            self.refuse([self.with_version(version)], f"a.dex: DEX version 0{version} is not supported")

    def test_header_has_both_digests(self):
        dex = self.dex_of(A)
        self.assertEqual(dex.content[12:32], hashlib.sha1(dex.content[32:]).digest())
        self.assertIn("Checksum verified", self.dexdump(dex, "-c"))

    def test_markers_of_inputs_survive(self):
        marker = '~~D8{"backend":"dex","min-api":1}'
        path = self.write("a.dex", self.dex_of(mentioning("A", b"s", ["xx" + marker[2:]])))
        self.assertNotIn(marker, self.dex(path).strings())
        dex = self.dex_of(A)
        (own,) = (text.encode() for text in dex.strings() if text.startswith("~~"))
        dex.patch(dex.content.index(own), marker.encode()[:-1].ljust(len(own) - 1) + b"}")
        markers = [text[:4] for text in self.dex(self.write("a.dex", dex)).strings() if text[:2] == "~~"]
        self.assertEqual(markers, ["~~D8", "~~de"])

    def test_supertypes_come_before_their_subtypes(self):
        classes = ClassFile("A", "B", ["C"]), ClassFile("B"), ClassFile("C", access=0x601)
        dex = self.dex_of(*classes)
        self.assertEqual(dex.classes()[-1], "A")
        self.dexdump(dex)


class Multidex(CompilerCase):
    def counts(self, table: int, *arguments) -> list[int]:
        return [Dex(content).count(table) for content in self.compile(*arguments).values()]

    def test_65536_methods_fit_and_one_more_does_not(self):
        jar, more = self.jar(*declaring("methods", 65536)), self.save(ClassFile("q/Z").method("f"))
        self.assertEqual(self.counts(METHODS, jar), [65536])
        self.assertEqual(self.counts(METHODS, "--min-api", 21, jar, more), [65536, 1])
        self.refuse(["--min-api", 20, jar, more],
                    r"the program would not fit in one DEX file: 65537 methods \(limit 65536\); use --min-api 21")

    def test_field_65535_is_avoided_before_api_36(self):
        jar = self.jar(*declaring("fields", 65536))
        self.assertEqual(self.counts(FIELDS, "--min-api", 36, jar), [65536])
        self.assertEqual(len(self.counts(FIELDS, "--min-api", 35, jar)), 2)

    def test_types_stop_at_32768_before_api_26(self):
        jar = self.jar(*(mentioning(name, b"c", (f"L{name}{i};" for i in range(17000))) for name in "AB"))
        self.assertEqual(len(self.counts(TYPES, "--min-api", 26, jar)), 1)
        self.assertEqual(len(self.counts(TYPES, "--min-api", 25, jar)), 2)

    def test_one_class_that_overflows_is_named(self):
        path = self.save(mentioning("A", b"c", (f"LT{i};" for i in range(33000))))
        self.refuse(["--min-api", 21, path], r"A.class: the class would not fit .* \(limit 32768\)")

    def test_main_dex_list_allows_multidex_before_api_21(self):
        classes = declaring("methods", 70000)
        arguments = ["--release", "--main-dex-list", "list", self.jar(*classes)]
        self.write("list", "p/C17.class")
        files = self.compile(*arguments)
        self.assertEqual(list(files), ["classes.dex", "classes2.dex"])
        self.assertIn("p/C17", Dex(files["classes.dex"]).classes())
        self.write("list", "\n".join(f"{cls.name}.class" for cls in classes))
        self.refuse(arguments, "the classes of --main-dex-list would not fit in one DEX file: 70000")

    def test_container_holds_the_same_as_several_files(self):
        jar = self.jar(*declaring("methods", 70000))
        files = self.compile("--min-api", 36, jar)
        container = self.dex("--container", jar)
        first, last = container.sections()
        self.assertEqual([first.classes(), last.classes()], [Dex(c).classes() for c in files.values()])
        for section in (first, last):
            header = struct.unpack_from("<4I", container.content, section.start + 0x68)
            self.assertEqual((section.version, header), (41, (0, 0, len(container.content), section.start)))
        self.assertEqual(first.offset(STRINGS), last.offset(STRINGS))
        self.assertGreater(last.offset(STRINGS), last.start)
        self.assertEqual(self.compile("--min-api", 36, self.write("all.dex", container)), files)

    def test_every_section_of_a_container_from_d8_is_read(self):
        if not SHARED_DATA.exists():
            self.skipTest("../shared/data is absent")
        files = self.compile(SHARED_DATA / "d8/container-041.zip")
        self.assertEqual(sum(self.dexdump(file).count("Class descriptor") for file in files.values()), 3)


class SharedItems(CompilerCase):
    def twins(self, code_of):
        classes = [ClassFile(name) for name in "AB"]
        return [cls.method("f", code=code_of(cls), access=jvm.PUBLIC, lines=[(0, 7)]) for cls in classes]

    def test_debug_info_is_shared_at_every_level_and_code_from_31(self):
        for api, code_items in ((1, 2), (30, 2), (31, 1)):
            dex = self.dex_of(*self.twins(lambda _: RETURN), min_api=api)
            self.assertEqual((dex.items(DEBUG_INFO)[0], dex.items(CODE)[0]), (1, code_items), api)

    def test_code_with_invoke_super_is_never_shared(self):
        def call_super(cls):
            return jvm.ALOAD_0 + op(jvm.INVOKESPECIAL, cls.member("java/lang/Object", "finalize", "()V")) + RETURN

        dex = self.dex_of(*self.twins(call_super), min_api=31)
        self.assertEqual(dex.items(CODE)[0], 2)
        self.assertEqual(self.dex("--min-api", 31, self.write("a.dex", dex)).items(CODE)[0], 2)

    def test_shared_code_is_unshared_for_an_older_level(self):
        shared = self.write("a.dex", self.dex_of(*self.twins(lambda _: RETURN), min_api=31))
        self.assertEqual(self.dex("--min-api", 30, shared).items(CODE)[0], 2)


class JumboStrings(CompilerCase):
    def merged_behind(self, count: int, dex: Dex) -> Dex:
        """`dex`, with this many strings before its own."""
        texts = [f"!{i}" for i in range(count)]
        fillers = (mentioning(f"Z{half}", b"s", texts[half::2]) for half in (0, 1))
        return self.dex(self.write("a.dex", dex), self.jar(*fillers))

    def listing(self, dex: Dex) -> list[str]:
        """Class A's one method, with each address as the number of its instruction."""
        text = self.dexdump(dex, "-d").split("Class #1")[0]
        rows = re.findall(r"^([0-9a-f]{6}): .*\|([0-9a-f]{4}): (.*)", text, re.MULTILINE)
        numbers, lines = {}, []
        for _, address, instruction in rows:
            numbers[int(address, 16)] = len(lines)
            if not instruction.startswith("nop"):
                lines.append(re.sub(r"/jumbo|(?<=goto)/\d+| // .*", "", instruction))
        numbers[int(re.search(r"insns size +: (\d+)", text)[1])] = len(lines)
        for offset, address, instruction in rows:
            if instruction.startswith("packed-switch "):
                table = int(offset, 16) + 2 * (int(instruction.split()[2], 16) - int(address, 16))
                (count,) = struct.unpack_from("<H", dex.content, table + 2)
                targets = struct.unpack_from(f"<{count}i", dex.content, table + 8)
                lines += [f"case 0x{int(address, 16) + target:04x}" for target in targets]
        lines += re.findall(r"^ +(.*0x[0-9a-f]{4}\b.*)", text.split("catches")[1], re.MULTILINE)
        address = r"(?<=0x)[0-9a-f]{4}\b|(?<= )[0-9a-f]{4}(?:[0-9a-f]{4})?$"
        return [re.sub(address, lambda found: f"#{numbers[int(found[0], 16)]}", line) for line in lines]

    def uses(self, cls: ClassFile, count: int, prefix: str = "z") -> bytes:
        use = op(jvm.INVOKESTATIC, cls.member("Log", "use", "(Ljava/lang/String;)V"))
        return b"".join(cls.load_string(f"{prefix}{i}") + use for i in range(count))

    def test_string_65535_is_the_last_narrow_one(self):
        cls = ClassFile("A")
        dex = self.dex_of(cls.method("f", code=self.uses(cls, 2) + RETURN))
        before = self.merged_behind(2, dex).strings().index("z0") - 2
        text = self.dexdump(self.merged_behind(65535 - before, dex), "-d")
        self.assertRegex(text, r'const-string v\d, "z0" // string@ffff')
        self.assertRegex(text, r'const-string/jumbo v\d, "z1" // string@00010000')

    def test_branches_switches_tries_and_debug_addresses_move(self):
        cls = ClassFile("A")
        # The loop's goto reaches with one byte only while the strings are narrow.
        arm, loop = self.uses(cls, 3), self.uses(cls, 24, "y")
        start = 80 + 2 * len(arm)
        cases = b"".join(struct.pack(">i", 79 + i % 2 * len(arm)) for i in range(16))
        switch = jvm.ILOAD_0 + b"\xaa\0\0" + struct.pack(">3i", start - 1, 0, 15) + cases
        code = switch + arm + arm + jvm.ILOAD_0 + op(jvm.IFEQ, len(loop) + 6) + loop
        code += op(jvm.GOTO, start - len(code)) + RETURN + jvm.POP + arm + RETURN
        handler = len(code) - len(arm) - 2
        cls.method("f", "(I)V", code, handlers=[(86, start, handler, "java/lang/Error")],
                   lines=[(0, 1), (86, 2), (start, 90), (start + 64, 3), (handler, 4)], variables=[("n", "I")])
        narrow = self.dex_of(cls)
        wide = self.merged_behind(66000, narrow)
        self.assertNotIn("goto/16", self.dexdump(narrow, "-d"))
        self.assertRegex(self.dexdump(wide, "-d"), "(?s)const-string/jumbo.*goto/16")
        self.assertRegex("\n".join(self.listing(narrow)), "(?s)case 0x#.*Error; -> 0x#.*line=90.* n I")
        self.assertEqual(self.listing(wide), self.listing(narrow))

    def test_condition_that_no_longer_reaches_becomes_its_opposite_around_a_goto(self):
        cls = ClassFile("A")
        use = self.uses(cls, 1)
        skipped = (bytes([jvm.LDC]) + use[2:]) * 6000
        narrow = self.dex_of(cls.method("f", "(I)V", jvm.ILOAD_0 + op(jvm.IFEQ, len(skipped) + 3) + skipped + RETURN))
        # Each use grows from five code units to six, which takes the distance past 32,767.
        self.assertRegex(self.listing(narrow)[0], "if-eqz v., #12001")
        test, jump = self.listing(self.merged_behind(66000, narrow))[:2]
        self.assertRegex(test, "if-nez v., #2$")
        self.assertEqual(jump, f"goto #{3 + 6 * 6000:08x}")


class Determinism(CompilerCase):
    def test_threads_never_change_the_bytes(self):
        for flags in (["--release", "--min-api", 21, GUAVA], ["--no-desugaring", "--min-api", 31, GUAVA],
                      ["--file-per-class", "--min-api", 21, GUAVA], ["--min-api", 21, "1.zip"]):
            outputs = set()
            for threads in (8, 2, 1):
                self.succeed("--lib", JAVA_HOME, "--thread-count", threads, "--output", f"{threads}.zip", *flags)
                outputs.add(hashlib.sha1((self.folder / f"{threads}.zip").read_bytes()).digest())
            self.assertEqual(len(outputs), 1, flags)

    def test_merging_output_again_changes_no_byte(self):
        flags = ["--release", "--min-api", 21]
        self.succeed(*flags, "--lib", JAVA_HOME, "--output", "first.zip", GUAVA)
        self.succeed(*flags, "--output", "second.zip", "first.zip")
        self.assertTrue((self.folder / "first.zip").read_bytes() == (self.folder / "second.zip").read_bytes())
