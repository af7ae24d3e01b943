"""Small files that ask for endless time or memory. Each is refused, or compiled, under a cap."""

import resource
import struct
import zlib

from case import CompilerCase
from dex_files import CLASSES, MAP_OFFSET, METHODS, PROTOS, STRINGS, TYPES, uleb128
from testing import class_files as jvm
from testing.class_files import RETURN, ClassFile, counted, op, u2
from testing.programs import IS_SANITIZED, JAVA_HOME, zip_of

MIB = 1 << 20
INTERFACE = jvm.PUBLIC | jvm.INTERFACE | jvm.ABSTRACT
CYCLE = "(is its own supertype|its supertypes form a cycle)"
EXPANDS = "a.dex: .* over 64 times the file"


def cap() -> None:
    # A sanitizer needs terabytes of address space, and many times as long.
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (512 * MIB, 512 * MIB))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def bomb(names: list[str], head: bytes, mebibytes: int) -> bytes:
    """A zip whose entries all share one stream: `head`, and then zeros."""
    packer = zlib.compressobj(wbits=-15)
    first, zeros = (packer.compress(part) + packer.flush(zlib.Z_FULL_FLUSH) for part in (head, bytes(MIB)))
    data, crc = first + zeros * mebibytes + packer.flush(), zlib.crc32(head)
    for _ in range(mebibytes):
        crc = zlib.crc32(bytes(MIB), crc)
    fields = struct.pack("<HHHIIII", 20, 0, 8, 0, crc, len(data), len(head) + mebibytes * MIB)
    body = b"PK\3\4" + fields + bytes(4) + data
    directory = b"".join(b"PK\1\2\0\0" + fields + struct.pack("<H16x", len(name)) + name.encode()
                         for name in names)
    end = struct.pack("<4xHHIIH", len(names), len(names), len(directory), len(body), 0)
    return body + directory + b"PK\5\6" + end


class CappedCase(CompilerCase):
    def run_compiler(self, *arguments, **options):
        return super().run_compiler("--thread-count", 1, *arguments, preexec_fn=cap, **options)


class Archives(CappedCase):
    def test_entry_that_inflates_enormously(self):
        path = self.write("a.jar", bomb(["A.class"], bytes(ClassFile("A")), 600))
        self.refuse([path], "a.jar: the content would inflate to over 100 times")

    def test_many_entries_that_inflate_enormously_together(self):
        jar = bomb([f"C{i}.class" for i in range(1000)], bytes(ClassFile("A")), 4)
        self.refuse([self.write("a.jar", jar)], "a.jar: the content would inflate to over 100 times")

    def test_jars_inside_an_aar_count_together(self):
        jar = bomb(["A.class"], bytes(ClassFile("A")), 50)
        entries = {"AndroidManifest.xml": "", "classes.jar": jar, **{f"libs/{i}.jar": jar for i in range(20)}}
        self.refuse([self.write("a.aar", zip_of(entries))], "a.aar: the content would inflate to over 100 times")

    def test_globals_that_inflate_enormously_together(self):
        path = self.write("a.globals", bomb([f"C{i}.global" for i in range(1000)], bytes(self.dex_of(ClassFile("A"))), 4))
        self.refuse(["--globals", path], "a.globals: the content would inflate to over 100 times")

    def test_enormous_entry_that_is_not_code_does_no_harm(self):
        self.dex(self.save(ClassFile("A")), self.write("a.jar", bomb(["assets/blank"], b"", 600)))


class Hierarchies(CappedCase):
    def test_cycles(self):
        for classes in ([ClassFile("A", "A")], [ClassFile("A", "B"), ClassFile("B", "A")],
                        [ClassFile("A", interfaces=["B"], access=INTERFACE).method("f", access=jvm.PUBLIC),
                         ClassFile("B", interfaces=["A"], access=INTERFACE), ClassFile("C", interfaces=["A"])]):
            for api in (21, 28):
                self.refuse(["--min-api", api, self.jar(*classes)], f"app.jar![ABC].class: .*{CYCLE}")

    def test_cycle_in_dex(self):
        paths = [self.write(f"{a}.dex", self.dex_of(ClassFile(a, b), min_api=36)) for a, b in ("AB", "BA")]
        self.refuse(paths, "A.dex: class A is its own supertype")

    def test_cycle_on_the_class_path(self):
        library = self.jar(ClassFile("B", "C", ["I"]), ClassFile("C", "B"),
                           ClassFile("I", interfaces=["I"], access=INTERFACE), name="lib.jar")
        cls = ClassFile("A", "B", ["I"])
        cls.method("f", code=op(jvm.INVOKESTATIC, cls.member("B", "close", "()V")) + RETURN)
        self.refuse(["--classpath", library, self.save(cls)], f"A.class: .*{CYCLE}")

    def test_very_long_chain(self):
        jar = self.jar(*(ClassFile(f"C{i}", f"C{i + 1}") for i in range(10000)))
        self.refuse(["--min-api", 23, jar], "app.jar!C0.class: .*over 1000 deep")
        self.succeed("--min-api", 24, jar)

    def test_very_long_chain_that_is_met_from_the_top(self):
        jar = self.jar(*(ClassFile(f"C{i}", f"C{i + 1}") for i in reversed(range(1500))))
        self.refuse(["--min-api", 23, jar], ".*over 1000 deep")

    def test_lattice_of_interfaces_with_countless_paths(self):
        levels = [[f"I{level}a", f"I{level}b"] for level in range(40)] + [[]]
        lattice = [ClassFile(name, interfaces=above, access=INTERFACE).method(name, access=jvm.PUBLIC)
                   for names, above in zip(levels, levels[1:]) for name in names]
        dex = self.dex("--lib", JAVA_HOME, self.jar(ClassFile("A", interfaces=levels[0]), *lattice))
        self.assertIn("A", dex.classes())


class ClassFiles(CappedCase):
    def nested(self, depth: int) -> ClassFile:
        cls = ClassFile("A")
        return cls.annotate(b"[\0\1" * (depth - 1) + b"s" + u2(cls.utf8("x")))

    def test_values_nest_256_deep_and_no_deeper(self):
        self.dex(self.write("a.dex", self.dex_of(self.nested(256))))
        for depth in (257, 100000):
            self.refuse([self.save(self.nested(depth))], r"A.class, offset \d+: .* nested deeper than 256")

    def test_count_larger_than_the_file(self):
        result = self.succeed(self.save(ClassFile("A").annotate(b"[\xff\xff")))
        self.assertRegex(result.stderr, r"A.class, offset \d+: a count of 65535 is more than the file can hold")

    def test_subroutines_that_double_at_each_level(self):
        def subroutine(slot):
            return bytes([58, slot]) + op(jvm.JSR, 8) + op(jvm.JSR, 5) + bytes([169, slot])

        code = op(jvm.JSR, 4) + RETURN + b"".join(map(subroutine, range(60))) + bytes([58, 60, 169, 60])
        path = self.save(ClassFile("A", version=49).method("f", code=code, max_locals=61))
        self.refuse([path], r"A.class, offset \d+: jsr subroutines are too many or nested too deeply")

    def with_dynamic_constants(self, arguments: list[list[int]]) -> str:
        """Constant i takes the constants `arguments[i]`; a method loads the first."""
        cls = ClassFile("A", version=55)
        signature = ("(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;"
                     "[Ljava/lang/Object;)Ljava/lang/Object;")
        handle = cls.constant(15, b"\6" + u2(cls.member("A", "make", signature)))
        name = cls.name_and_type("x", "Ljava/lang/Object;")
        constants = [cls.constant(17, u2(i, name)) for i in range(len(arguments))]
        rows = [u2(handle) + counted([u2(constants[i]) for i in row]) for row in arguments]
        cls.attributes.append(cls.attribute("BootstrapMethods", counted(rows)))
        cls.method("make", signature, jvm.ACONST_NULL + b"\xb0", jvm.STATIC | 0x80)
        return self.save(cls.method("f", code=op(jvm.LDC_W, constants[0]) + jvm.POP + RETURN))

    def test_dynamic_constant_defined_by_itself(self):
        self.refuse([self.with_dynamic_constants([[1], [0]])], "A.class, .*defined by itself")

    def test_dynamic_constants_with_countless_paths(self):
        path = self.with_dynamic_constants([[i + 1, i + 1] for i in range(60)] + [[]])
        self.assertIn("A", self.dex("--min-api", 26, path).classes())

    def test_largest_frame_with_the_most_branches(self):
        code = (jvm.ILOAD_0 + op(jvm.IFEQ, 6) + b"\x84\0\1") * 9000 + RETURN
        path = self.save(ClassFile("A").method("f", "(I)V", code, max_locals=65535))
        for mode in ("--debug", "--release"):
            self.assertEqual(self.dex(mode, path).classes(), ["A"])


class DexFiles(CappedCase):
    def setUp(self):
        super().setUp()
        self.sample = self.dex_of(ClassFile("A").field("x").method("f"))
        self.class_def = self.sample.content[self.sample.offset(CLASSES) :][:32]

    def refuse_sample(self, message: str) -> None:
        self.refuse([self.write("a.dex", self.sample)], message)

    def replace_table(self, table: int, row: bytes, count: int) -> None:
        self.sample.patch(table, struct.pack("<II", count, self.sample.append(row * count)))

    def set_static_values(self, array: bytes) -> None:
        self.class_def[28:] = struct.pack("<I", self.sample.append(array))

    def test_counts_larger_than_the_file(self):
        for offset in (STRINGS, TYPES, METHODS, CLASSES, self.sample.u32(MAP_OFFSET)):
            count = self.sample.u32(offset)
            self.sample.patch(offset, 0xFFFFFFF0)
            self.refuse_sample(r"a.dex, offset \d+: cut short")
            self.sample.patch(offset, count)

    def test_values_nested_too_deeply(self):
        self.set_static_values(b"\1" + b"\x1c\1" * 100000 + b"\x1e")
        self.replace_table(CLASSES, self.class_def, 1)
        self.refuse_sample(r"a.dex, offset \d+: values are nested deeper than 256")

    def test_nested_arrays_that_each_claim_the_rest_of_the_file(self):
        self.set_static_values(b"\1" + (b"\x1c" + uleb128(200000)) * 250 + b"\x1e" * 200000)
        self.replace_table(CLASSES, self.class_def, 1)
        self.refuse_sample(EXPANDS)

    def test_classes_that_share_one_long_value(self):
        self.set_static_values(b"\1\x1c" + uleb128(5000) + b"\x1e" * 5000)
        self.replace_table(CLASSES, self.class_def, 20000)
        self.refuse_sample(EXPANDS)

    def test_classes_that_share_one_long_list_of_members(self):
        self.class_def[24:28] = struct.pack("<I", self.sample.append(uleb128(5000) + bytes(3) + b"\0\x08" * 5000))
        self.replace_table(CLASSES, self.class_def, 20000)
        self.refuse_sample(EXPANDS)

    def test_classes_that_share_one_long_list_of_interfaces(self):
        interfaces = struct.pack("<I", 200000) + self.class_def[8:10] * 200000
        self.class_def[12:16] = struct.pack("<I", self.sample.append(interfaces))
        self.replace_table(CLASSES, self.class_def, 20000)
        self.refuse_sample(EXPANDS)

    def test_strings_that_share_one_long_text(self):
        text = self.sample.append(b"\0" + b"x" * MIB + b"\0")
        self.replace_table(STRINGS, struct.pack("<I", text), 250000)
        self.refuse_sample(EXPANDS)

    def test_prototypes_that_share_one_long_list(self):
        parameters = self.sample.append(struct.pack("<I", 200000) + bytes(400000))
        self.replace_table(PROTOS, struct.pack("<III", 0, 0, parameters), 60000)
        self.refuse_sample(EXPANDS)

    def test_call_sites_that_share_one_long_array(self):
        array = self.sample.append(uleb128(100000) + b"\x1e" * 100000)
        table = self.sample.append(struct.pack("<I", array) * 50000)
        self.sample.patch(MAP_OFFSET, self.sample.append(struct.pack("<4I", 1, 7, 50000, table)))
        self.refuse_sample(EXPANDS)

    def test_container_of_countless_sections(self):
        header = bytearray(self.dex("--container", self.save(ClassFile("A"))).content[:0x78])
        struct.pack_into("<I", header, 0x20, 0x78)
        header[0x34:0x68] = struct.pack("<I48x", 0x2C)  # The map is a zero in the first header.
        sections = (header[:0x70] + struct.pack("<II", 300 * 0x78, i * 0x78) for i in range(300))
        self.refuse([self.write("a.dex", b"".join(sections))], "a.dex: a container has over 256 sections")
