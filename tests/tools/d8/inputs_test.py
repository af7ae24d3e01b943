"""What the compiler reads, what it skips, and what it says of a bad file."""

import io
import os
import struct
import zipfile
from pathlib import Path

from case import CompilerCase
from dex_files import STRINGS, TYPES, Dex
from testing.class_files import POP, RETURN, ClassFile, u2
from testing.programs import SHARED_DATA, zip_of

A, B, C = (ClassFile(name).method("f") for name in ("p/A", "p/B", "q/C"))


class Archives(CompilerCase):
    def classes_of(self, content, name="app.jar"):
        return self.dex(self.write(name, content)).classes()

    def test_zip64_with_70000_entries_is_read_whole(self):
        entries = {"p/A.class": A, **{f"r/{i}": "" for i in range(70000)}, "p/B.class": B}
        self.assertEqual(self.classes_of(zip_of(entries, zipfile.ZIP_STORED)), ["p/A", "p/B"])

    def test_data_descriptors(self):
        class Pipe(io.BytesIO):
            def seek(self, *_):
                raise OSError

        with zipfile.ZipFile(pipe := Pipe(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("p/A.class", bytes(A))
            with archive.open("p/B.class", "w", force_zip64=True) as entry:
                entry.write(bytes(B))
        self.assertEqual(pipe.getvalue().count(b"PK\7\x08"), 2)
        self.assertEqual(self.classes_of(pipe.getvalue()), ["p/A", "p/B"])

    def test_directory_is_believed_over_local_headers(self):
        jar = bytearray(zip_of({"p/A.class": A}))
        jar[6:26] = b"\xee" * 20  # Flags, method, date, CRC and both sizes.
        jar[30:39] = b"other.txt"
        self.assertEqual(self.classes_of(jar), ["p/A"])

    def test_apk_signing_block(self):
        apk = bytearray(zip_of({"AndroidManifest.xml": "", "classes.dex": self.dex_of(A)}))
        (directory,) = struct.unpack_from("<I", apk, len(apk) - 6)
        size = struct.pack("<Q", 4088)
        apk[directory:directory] = size + bytes(4064) + size + b"APK Sig Block 42"
        struct.pack_into("<I", apk, len(apk) - 6, directory + 4096)
        self.assertEqual(self.classes_of(apk, "app.apk"), ["p/A"])

    def test_jar_behind_a_launch_script(self):
        jar = b'#!/bin/sh\nexec java -jar "$0"\n' + zip_of({"p/A.class": A})
        self.assertEqual(self.classes_of(jar), ["p/A"])

    def test_entry_that_only_begins_like_code_is_not_parsed(self):
        entries = {"p/A.class": A, "notes.txt": b"dex\n035\0", "lib.dylib": b"\xca\xfe\xba\xbe"}
        self.assertEqual(self.classes_of(zip_of(entries)), ["p/A"])

    def test_kind_comes_from_content(self):
        dex = self.dex_of(A)
        apk = zip_of({"AndroidManifest.xml": "", "classes.dex": dex})
        for name, content in [("app.aab/a.apk", apk), ("APP.APK", apk), ("a.jar", dex), ("a.dex", A)]:
            self.assertEqual(self.classes_of(content, name), ["p/A"], name)

    def test_apk_code_is_only_classes_n_dex(self):
        other = self.dex_of(C)
        apk = zip_of({"AndroidManifest.xml": "", "classes.dex": self.dex_of(A),
                      "classes2.dex": self.dex_of(B), "assets/classes.dex": other,
                      "res/raw/plugin.dex": other, "assets/q/C.class": C})
        self.assertEqual(self.classes_of(apk, "app.apk"), ["p/A", "p/B"])

    def test_bundle_gives_every_module(self):
        bundle = zip_of({"BundleConfig.pb": "", "base/dex/classes.dex": self.dex_of(A),
                         "camera/dex/classes.dex": self.dex_of(B),
                         "base/assets/classes.dex": self.dex_of(C)})
        self.assertEqual(self.classes_of(bundle, "app.aab"), ["p/A", "p/B"])

    def test_aar_gives_classes_jar_and_libs_but_not_lint_jar(self):
        aar = zip_of({"AndroidManifest.xml": "", "classes.jar": zip_of({"p/A.class": A}),
                      "libs/b.jar": zip_of({"p/B.class": B}), "lint.jar": zip_of({"q/C.class": C})})
        self.assertEqual(self.classes_of(aar, "lib.aar"), ["p/A", "p/B"])

    def test_aar_whose_code_is_all_in_libs(self):
        aar = zip_of({"AndroidManifest.xml": "", "libs/b.jar": zip_of({"p/B.class": B})})
        self.assertEqual(self.classes_of(aar, "lib.aar"), ["p/B"])

    def test_aar_without_a_manifest(self):
        self.assertEqual(self.classes_of(zip_of({"classes.jar": zip_of({"p/B.class": B})})), ["p/B"])

    def test_modules_release_versions_and_macos_files_are_skipped(self):
        jar = zip_of({"module-info.class": "x", "META-INF/versions/11/p/A.class": A,
                      "__MACOSX/p/._A.class": "x", "p/A.class": A})
        loose = self.write("module-info.class", ClassFile("module-info", access=0x8000))
        self.assertEqual(self.dex(self.write("app.jar", jar), loose).classes(), ["p/A"])

    def test_archives_from_android_tools(self):
        if not SHARED_DATA.exists():
            self.skipTest("../shared/data is absent")
        for name in ("diffuse/three.apk", "diffuse/three.aar", "ruler/test.aab", "ruler/test.apk"):
            self.succeed("--min-api", 28, SHARED_DATA / "android" / name)
            self.assertIn("Class descriptor", self.dexdump(Path("classes.dex").read_bytes()), name)
            os.remove("classes.dex")

    def test_archive_without_code_is_accepted_in_silence(self):
        self.assertEqual(self.compile(self.write("empty.jar", zip_of({"a.txt": ""}))), {})


class LooseFiles(CompilerCase):
    def test_directory_of_class_and_dex_files(self):
        self.write("mes classés/p/A.class", A)
        self.write("mes classés/deep/er/b.dex", self.dex_of(B))
        self.write("mes classés/p/A.java", "class A {}")
        self.assertEqual(self.dex("mes classés").classes(), ["p/A", "p/B"])

    def test_thousands_of_paths_in_an_argument_file_with_crlf(self):
        paths = [self.save(ClassFile(f"p/C{i}")) for i in range(3000)]
        self.write("inputs", "\r\n".join(paths))
        self.assertEqual(len(self.dex("@inputs").classes()), 3000)

    def test_order_packaging_and_paths_do_not_change_the_output(self):
        expected = self.compile(self.jar(A, B, C))
        self.assertEqual(self.compile(*map(self.save, (C, B, A))), expected)
        self.assertEqual(self.compile(self.folder / "q", "p/"), expected)

    def test_every_class_file_version(self):
        classes = [ClassFile(f"V{v}", version=v).method("f") for v in range(45, 70)]
        self.assertEqual(len(self.dex(self.jar(*classes)).classes()), 25)


class BadInput(CompilerCase):
    def test_missing_file(self):
        for flags in ([], ["--lib"], ["--classpath"], ["--globals"], ["--main-dex-list"]):
            self.refuse([self.save(A), *flags, "gone"], "gone: cannot open: No such file")

    def test_empty_file(self):
        self.refuse([self.write("a.dex", "")], "a.dex: the file is empty")

    def test_device(self):
        self.refuse(["/dev/zero"], "/dev/zero: is not a regular file")

    def test_file_of_another_kind(self):
        self.refuse([self.write("A.java", "class A {}")], "A.java: not a DEX file, a class file or")

    def test_bad_entry_is_named(self):
        cases = [("p/A.class", "", "the file is empty"), ("p/A.class", "text", "not a class file"),
                 ("classes.dex", "", "the file is empty"), ("classes.dex", "text", "not a DEX file")]
        for entry, content, cause in cases:
            jar = self.write("app.jar", zip_of({"p/B.class": B, entry: content}))
            self.refuse([jar], f"app.jar!{entry}: {cause}")

    def test_bad_entry_inside_an_aar(self):
        aar = zip_of({"AndroidManifest.xml": "", "classes.jar": zip_of({"A.class": bytes(A)[:40]})})
        self.refuse([self.write("a.aar", aar)], r"a.aar!classes.jar!A.class, offset \d+: cut short")

    def test_files_cut_short(self):
        for name, content in (("a.class", A), ("a.dex", self.dex_of(A)), ("a.jar", zip_of({"A.class": A}))):
            for length in (8, 100, len(bytes(content)) - 1):
                self.refuse([self.write(name, bytes(content)[:length])], f"{name}.*cut short")

    def test_flipped_bit_in_a_dex_file(self):
        dex = self.dex_of(A)
        dex.content[-1] ^= 1
        self.refuse([self.write("a.dex", dex)], "a.dex: the file is damaged: its checksum")

    def test_flipped_bit_in_an_entry(self):
        jar = zip_of({"p/A.class": A}, zipfile.ZIP_STORED).replace(b"Object", b"Objecu")
        self.refuse([self.write("a.jar", jar)], "a.jar!p/A.class: .*CRC does not match")

    def test_unsupported_compression(self):
        jar = zip_of({"p/A.class": A}, zipfile.ZIP_BZIP2)
        self.refuse([self.write("a.jar", jar)], "a.jar!p/A.class: compression method 12 is not")

    def test_dex_index_out_of_range(self):
        dex = self.dex_of(A)
        dex.patch(dex.offset(TYPES), 999)
        cause = f"string index 999 is out of range: there are {dex.count(STRINGS)}"
        self.refuse([self.write("a.dex", dex)], f"a.dex: {cause}")

    def test_class_file_versions_out_of_range(self):
        for version in (44, 70):
            self.refuse([self.save(ClassFile("A", version=version))],
                        f"A.class: class file version {version} is not supported")

    def test_invalid_bytecode_names_the_method(self):
        for code in (POP + RETURN, b"\0", b"\x1b" + POP + RETURN):
            self.refuse([self.save(ClassFile("p/A").method("f", "(I)V", code))],
                        r"p/A.class: p.A.f\(int\): ")

    def test_constant_of_the_wrong_kind(self):
        self.refuse([self.save(ClassFile("A").method("f", code=b"\xb8" + u2(1) + RETURN))],
                    r"A.class, offset \d+: constant 1 is not a method")

    def test_class_in_two_inputs_names_both(self):
        self.refuse([self.jar(A, name="one.jar"), self.jar(B, A, name="two.jar")],
                    "two.jar!p/A.class: class p.A is defined twice: here and in one.jar!p/A.class")

    def test_class_as_both_dex_and_class_file(self):
        self.refuse([self.write("a.dex", self.dex_of(A)), self.save(A)],
                    "p/A.class: class p.A is defined twice: here and in a.dex")

    def test_first_bad_input_is_reported_with_any_thread_count(self):
        jar = self.write("a.jar", zip_of({f"C{i}.class": "bad" for i in range(200)}))
        for threads in (1, 2, 8):
            self.refuse(["--thread-count", threads, jar], "a.jar!C0.class: ")

    def test_space_in_a_name_needs_api_30(self):
        path = self.save(ClassFile("A").method("adds two numbers"))
        self.refuse([path], "A.class: the name 'adds two numbers' has a space, which needs --min-api 30")
        self.assertIn("adds two numbers", self.dex("--min-api", 30, path).strings())

    def test_control_characters_stay_out_of_messages(self):
        self.refuse([self.save(ClassFile("A").field("a\n\x1b[2J"))], r"A.class: the name 'a\?\?\[2J'")

    def test_class_name_cannot_lead_out_of_the_output_folder(self):
        dex = self.dex_of(ClassFile("xx/A"))
        dex.patch(dex.content.index(b"xx/A"), b"..")
        for content in (dex, ClassFile("../A"), ClassFile(f"{self.folder}/A")):
            self.refuse(["--file-per-class", "--output", "out", self.write("in", content)], "in: ")
