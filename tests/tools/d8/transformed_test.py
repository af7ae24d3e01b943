"""Class files as bytecode transformers leave them: mended, or refused, but never invalid DEX."""

import itertools
import os
import struct
import subprocess
from pathlib import Path

from case import CompilerCase
from testing.class_files import (ABSTRACT, ALOAD_0, GETSTATIC, INTERFACE, INVOKESPECIAL,
                                 INVOKESTATIC, PRIVATE, PUBLIC, RETURN, STATIC, ClassFile, counted,
                                 op, u2)
from testing.programs import JAVA_HOME, SOURCE

PROTECTED, FINAL, SYNCHRONIZED, VOLATILE, TRANSIENT = 0x4, 0x10, 0x20, 0x40, 0x80
NATIVE, STRICT, ENUM = 0x100, 0x800, 0x4000
NEW, IRETURN = 187, b"\xac"
AN_INTERFACE = PUBLIC | INTERFACE | ABSTRACT
# Not a descriptor, not a class, or not a name that DEX can hold.
JUNK_TYPES = ("Note", "", "I", "V", "[LNote;", "La.Note;", "La//Note;", "LNote<T>;")


def subsets(*flags):
    return [sum(chosen) for chosen in itertools.product(*((0, flag) for flag in flags))]


def push(number):
    return bytes([16, number])


def add_field(cls, access, name, descriptor="I", *attributes):
    cls.fields.append(u2(access, cls.utf8(name), cls.utf8(descriptor)) + counted(attributes))
    return cls


def add_attribute(cls, name, content):
    cls.attributes.append(cls.attribute(name, content))
    return cls


def add_method(cls, name, code_attributes=(), attributes=()):
    """A static method of one int, with a max_stack of 0."""
    code = push(1) + IRETURN
    body = u2(0, 1) + struct.pack(">I", len(code)) + code + u2(0) + counted(code_attributes)
    cls.methods.append(u2(STATIC, cls.utf8(name), cls.utf8("(I)I"))
                       + counted([cls.attribute("Code", body), *attributes]))
    return cls


def annotation(cls, descriptor, *elements):
    return u2(cls.utf8(descriptor)) + counted([u2(cls.utf8(n)) + value for n, value in elements])


def call_super(cls):
    return ALOAD_0 + op(INVOKESPECIAL, cls.member("java/lang/Object", "<init>", "()V")) + RETURN


class Transformed(CompilerCase):
    def mend(self, *classes, flags=("--min-api", 26)):
        """The warnings and the dump. dexdump first runs ART's checks of a whole file."""
        said = self.succeed("--lib", JAVA_HOME, *flags, self.jar(*classes)).stderr
        return said, self.dexdump(Path("classes.dex").read_bytes(), "-a", "-d")

    def exit_status_on_art(self, cls, code):
        """Runs `code`, which leaves an int on the stack, and exits with that."""
        fingerprint = subprocess.check_output(SOURCE / "tools/art/fingerprint.sh", text=True)
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        artrun = cache / f"dexlab/art-{fingerprint.strip()}/bin/artrun"
        if not artrun.exists():
            self.skipTest("ART is not installed")
        leave = op(INVOKESTATIC, cls.member("java/lang/System", "exit", "(I)V"))
        cls.method("main", "([Ljava/lang/String;)V", code + leave + RETURN)
        statuses = set()
        for mode in ("--debug", "--release"):
            said, _ = self.mend(cls, flags=(mode, "--min-api", 26))
            statuses.add(subprocess.run([artrun, "-cp", "classes.dex", cls.name]).returncode)
        self.assertEqual(len(statuses), 1)
        return statuses.pop(), said


class Code(Transformed):
    def test_max_locals_too_low_for_parameters_and_stores(self):
        cls = ClassFile("A")
        # iload_0, i2l, lstore 9, lload 9, l2i, iload_1, iadd
        cls.method("f", "(II)I", b"\x1a\x85\x37\x09\x16\x09\x88\x1b\x60" + IRETURN, max_locals=0)
        status, said = self.exit_status_on_art(
            cls, push(40) + push(2) + op(INVOKESTATIC, cls.member("A", "f", "(II)I")))
        self.assertEqual(status, 42)
        self.assertIn("A.f(int, int) has max_locals 0, but uses 11", said)

    def test_max_stack_too_low(self):
        cls = add_method(ClassFile("A"), "f")
        call = op(INVOKESTATIC, cls.member("A", "f", "(I)I"))
        self.assertEqual(self.exit_status_on_art(cls, push(0) + call + push(9) + b"\x60"), (10, ""))

    def test_switch_keys_out_of_order(self):
        def switch(*keys):
            table = struct.pack(">6i", 27, 2, keys[0], 30, keys[1], 33)
            return ClassFile("A").method("f", "(I)I", b"\x1a\xab\0\0" + table + b"".join(
                push(result) + IRETURN for result in (10, 20, 30)))

        cls = switch(7, -3)
        call = op(INVOKESTATIC, cls.member("A", "f", "(I)I"))
        self.assertEqual(self.exit_status_on_art(cls, push(7) + call), (20, ""))
        self.refuse([self.save(switch(7, 7))], ".*a switch has a key twice")

    def test_empty_and_backward_exception_ranges(self):
        cls = ClassFile("A")
        call = op(INVOKESTATIC, cls.member("A", "f", "()V"))
        cls.method("f", code=call + RETURN + b"\xbf",
                   handlers=[(0, 0, 4, "java/lang/Error"), (3, 0, 4, "java/lang/Error")])
        self.assertIn("catches       : (none)", self.mend(cls)[1])

    def test_junk_in_debug_tables_costs_only_its_own_row(self):
        cls = ClassFile("A")
        rows = [u2(0, 3, cls.utf8("junk"), cls.utf8(kind), 0) for kind in ("Note", "V", "La.B;")]
        rows += [u2(0, 3, 999, 999, 0), u2(0, 3, cls.utf8("kept"), cls.utf8("I"), 0)]
        add_method(cls, "f", [cls.attribute("LocalVariableTable", u2(99) + b"".join(rows)),
                              cls.attribute("LocalVariableTypeTable", u2(1, 0, 3, 0, 999, 0)),
                              cls.attribute("LineNumberTable", u2(5, 0, 77)),
                              cls.attribute("LineNumberTable", b""),
                              cls.attribute("StackMapTable", b"junk")])
        said, dump = self.mend(cls)
        self.assertEqual(said, "")
        self.assertRegex(dump, "(?s)line=77.* kept I")
        self.assertNotIn("junk", dump)


class Declarations(Transformed):
    def test_first_of_two_members_is_kept(self):
        cls = ClassFile("A").method("f", "()I", push(20) + IRETURN)
        cls.method("f", "()I", push(50) + IRETURN, PUBLIC)
        for access, number in ((STATIC, 3), (STATIC, 5), (PUBLIC, 7)):
            value = cls.attribute("ConstantValue", u2(cls.constant(3, struct.pack(">i", number))))
            add_field(cls, access, "x", "I", value)
        status, said = self.exit_status_on_art(cls, op(INVOKESTATIC, cls.member("A", "f", "()I"))
                                               + op(GETSTATIC, cls.member("A", "x", "I")) + b"\x60")
        self.assertEqual(status, 23)
        self.assertRegex(said, r"(?s)A.x is defined twice.*A.f\(\) is defined twice")

    def test_interface_listed_twice(self):
        said, dump = self.mend(ClassFile("A", interfaces=["J", "I", "J"]))
        self.assertIn("the interface J is listed twice", said)
        self.assertRegex(dump, r"#0 +: 'LJ;'\n +#1 +: 'LI;'\n +Static")

    def test_private_method_that_was_made_public_too(self):
        cls = ClassFile("A").method("f", "()I", push(33) + IRETURN, PUBLIC | PRIVATE)
        cls.method("<init>", code=call_super(cls), access=PRIVATE | PROTECTED | SYNCHRONIZED)
        code = op(NEW, cls.type("A")) + b"\x59"
        code += op(INVOKESPECIAL, cls.member("A", "<init>", "()V"))
        status, said = self.exit_status_on_art(
            cls, code + op(INVOKESPECIAL, cls.member("A", "f", "()I")))
        self.assertEqual(status, 33)
        self.assertIn("A.f() has the invalid flags 0x3, and gets 0x1", said)

    def test_every_set_of_field_flags(self):
        cls, interface = ClassFile("A"), ClassFile("I", access=AN_INTERFACE)
        for flags in subsets(PUBLIC, PRIVATE, PROTECTED, STATIC, FINAL, VOLATILE, TRANSIENT, ENUM):
            add_field(cls, flags, f"f{flags}")
            add_field(interface, flags | STATIC, f"f{flags}")
        self.assertEqual(self.mend(cls, interface)[1].count("name          : 'f"), 512)

    def test_every_set_of_method_flags_that_has_a_meaning(self):
        classes = []
        every = subsets(PUBLIC, PRIVATE, PROTECTED, STATIC, FINAL, SYNCHRONIZED, VOLATILE, NATIVE,
                        ABSTRACT, STRICT)
        for flags, code, is_interface in itertools.product(every, (RETURN, None), (False, True)):
            cls = ClassFile(f"C{len(classes)}", access=AN_INTERFACE if is_interface else PUBLIC)
            is_private = flags & (PUBLIC | PROTECTED | PRIVATE) == PRIVATE
            if flags & (ABSTRACT | NATIVE) == ABSTRACT:
                has_meaning = code or not (is_private or flags & STATIC)
            else:
                has_meaning = not flags & ABSTRACT and (code or flags & NATIVE and not is_interface)
            if has_meaning:
                cls.method("f", code=code, access=flags)
            if code:
                cls.method("<clinit>", access=flags)
            if code and not is_interface:
                cls.method("<init>", code=call_super(cls), access=flags & ~STATIC)
            classes.append(cls)
        for api in (21, 26):
            self.mend(*classes, flags=("--min-api", api))

    def test_code_of_native_and_abstract_methods_is_not_read(self):
        for flag in (NATIVE, ABSTRACT):
            said, dump = self.mend(ClassFile("A").method("f", code=b"\xff", access=PUBLIC | flag))
            self.assertIn("A.f() is abstract or native; its code is left out", said)
            self.assertIn("code          : (none)", dump)

    def test_declarations_without_a_meaning_are_refused(self):
        def interface():
            return ClassFile("A", access=AN_INTERFACE)

        array = ClassFile("A")
        text = array.attribute("ConstantValue", u2(array.constant(8, u2(array.utf8("x")))))
        number = ClassFile("A")
        wrong = number.attribute("ConstantValue", u2(number.constant(3, bytes(4))))
        for cls, cause in [
            (ClassFile("A").method("<init>"), "is a constructor, but static"),
            (ClassFile("A").method("<init>", "()I", push(1) + IRETURN, 0), "has a result"),
            (ClassFile("A").method("<init>", code=None, access=NATIVE), "has no code"),
            (ClassFile("A").method("<clinit>", "(I)V"), "has parameters or a result"),
            (ClassFile("A").method("<other>"), "cannot be written in DEX"),
            (ClassFile("A").method("f", code=None), "has no code"),
            (ClassFile("A").method("f", code=None, access=ABSTRACT | STATIC), "is abstract, but"),
            (ClassFile("A").method("f", code=None, access=ABSTRACT | NATIVE), "is abstract, but"),
            (ClassFile("A").method("f", "(V)V"), "is not a method descriptor"),
            (interface().method("f", code=None, access=PUBLIC | NATIVE), "native, but in an"),
            (add_field(interface(), PUBLIC, "x"), "is in an interface, but not static"),
            (add_field(array, STATIC, "x", "[I", text), "an array has a constant value"),
            (add_field(number, STATIC, "x", "J", wrong), "is not a number of the right type"),
            (ClassFile("A", "[I"), "is not a class, but an array"),
            (ClassFile("A", interfaces=["A"]), "is its own supertype"),
        ]:
            self.refuse(["--min-api", 26, self.save(cls)], f"A.class.*{cause}")


class Metadata(Transformed):
    def test_junk_annotation_costs_only_itself(self):
        for name in ("RuntimeInvisibleAnnotations", "RuntimeVisibleAnnotations"):
            cls = ClassFile("A")
            junk = [annotation(cls, kind) for kind in JUNK_TYPES]
            values = [b"e" + u2(cls.utf8(kind), cls.utf8("X")) for kind in JUNK_TYPES]
            values += [b"e" + u2(cls.utf8("LE;"), cls.utf8("a.b")), b"c" + u2(cls.utf8("La.B;")),
                       b"I" + u2(999), b"[\0\1@" + junk[0]]
            junk += [annotation(cls, "LJunk;", ("value", value)) for value in values]
            add_attribute(cls, name, counted([*junk, annotation(cls, "LKept;")]))
            said, dump = self.mend(cls, flags=["--intermediate"])
            self.assertEqual(said.count("an annotation is left out"), len(junk) * ("Vis" in name))
            self.assertEqual(dump.count("VISIBILITY_"), 1)
            self.assertIn("LKept;", dump)

    def test_annotation_twice_and_element_twice(self):
        cls = ClassFile("A")
        elements = [(name, b"s" + u2(cls.utf8(text))) for name, text in ("b1", "a2", "b3")]
        add_attribute(cls, "RuntimeVisibleAnnotations",
                      counted([annotation(cls, "LNote;", *elements), annotation(cls, "LNote;")]))
        self.assertRegex(self.mend(cls)[1], 'class\n +VISIBILITY_RUNTIME LNote; a="2" b="3"\n\n')

    def test_junk_in_attributes_that_code_does_not_need(self):
        names = """Signature SourceFile SourceDebugExtension InnerClasses EnclosingMethod Exceptions
            MethodParameters AnnotationDefault RuntimeVisibleAnnotations NestHost NestMembers Record
            RuntimeVisibleParameterAnnotations RuntimeVisibleTypeAnnotations Deprecated
            PermittedSubclasses Unknown""".split()
        for content in (b"", b"\xff" * 9, u2(1, 999, 999, 999, 999)):
            cls = ClassFile("A")
            junk = [cls.attribute(name, content) for name in names]
            cls.attributes += junk
            add_method(add_field(cls, STATIC, "x", "I", *junk), "f", attributes=junk)
            said, dump = self.mend(cls)
            self.assertIn("is left out", said)
            self.assertIn("A.f:(I)I", dump)

    def test_names_in_metadata_that_dex_cannot_hold(self):
        cls = ClassFile("A")
        rows = [u2(cls.type(name), cls.type("A"), cls.utf8("B"), 0) for name in ("A.B", "A$B")]
        add_attribute(cls, "InnerClasses", counted(rows))
        add_attribute(cls, "EnclosingMethod", u2(cls.type("O"), cls.name_and_type("a;b", "()V")))
        thrown = counted([u2(cls.type(name)) for name in ("a.Bad", "[I", "a/Good")])
        dump = self.mend(add_method(cls, "f", attributes=[cls.attribute("Exceptions", thrown)]))[1]
        for kept in ("Classes; value={ LA$B; }", "Class; value=LO;", "Throws; value={ La/Good; }"):
            self.assertIn(kept, dump)

    def test_junk_in_an_attribute_that_code_needs_is_refused(self):
        cls = add_attribute(ClassFile("A", version=55), "NestHost", u2(999))
        self.refuse([self.save(cls)], "A.class: there is no constant 999")

    def test_class_initializer_encloses_as_a_class(self):
        cls = ClassFile("A$1")
        add_attribute(cls, "EnclosingMethod",
                      u2(cls.type("A"), cls.name_and_type("<clinit>", "()V")))
        said, dump = self.mend(cls)
        self.assertEqual(said, "")
        self.assertIn("EnclosingClass; value=LA;", dump)
