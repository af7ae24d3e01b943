"""Where the API database is found, and that its cached index never changes the output."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from case import CompilerCase, files_in
from testing.class_files import RETURN, ClassFile, op
from testing.programs import NOT_ROOT

INVOKESTATIC = 0xB8
OUTLINE = b"-outline$0"


def database(level: int) -> str:
    """Large enough to be cached."""
    filler = "".join(f'<class name="a/Filler{i}" since="1"/>\n' for i in range(2000))
    return (f'<api version="3">\n{filler}<class name="a/Device" since="1">\n'
            f'<method name="call()V" since="{level}"/></class></api>\n')


class ApiDatabase(CompilerCase):
    def setUp(self):
        super().setUp()
        app = ClassFile("b/App")
        app.method("f", code=op(INVOKESTATIC, app.member("a/Device", "call", "()V")) + RETURN)
        library = self.jar(ClassFile("a/Device").method("call"), name="sdk/android.jar")
        self.arguments = ["--min-api", 21, "--lib", library, self.save(app)]
        self.xml = Path(self.write("sdk/data/api-versions.xml", database(26)))
        self.cache = self.folder / "cache" / "dexlab" / "api-levels"
        self.environment = {"XDG_CACHE_HOME": str(self.folder / "cache")}

    def output(self, *flags, **options) -> bytes:
        options.setdefault("env", self.environment)
        return self.compile(*self.arguments, *flags, **options)["classes.dex"]

    def fill_cache(self) -> bytes:
        """The database is noted only once it has been unchanged for a moment."""
        for _ in range(100):
            output = self.output()
            if list(self.cache.glob("*.note")):
                return output
            time.sleep(0.05)
        self.fail("the database was never noted")

    def test_is_found_beside_android_jar_unless_told_otherwise(self):
        self.assertIn(OUTLINE, self.output())
        self.assertNotIn(OUTLINE, self.output("--api-database", self.write("old", database(21))))
        without = self.output("--no-api-levels")
        self.assertNotIn(OUTLINE, without)
        self.xml.unlink()
        self.assertEqual(self.output(), without)

    def test_every_encoding_and_a_pipe_give_the_same(self):
        expected = self.output()
        for encoding in ("utf-8-sig", "utf-16"):
            self.xml.write_bytes(database(26).replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.output(), expected)
        self.assertEqual(self.output("--api-database", "/dev/stdin", input=database(26)), expected)

    def test_a_damaged_one_is_refused_by_name(self):
        self.xml.write_text(database(26)[:-20])
        self.refuse(self.arguments, r"sdk/data/api-versions.xml, line \d+: ", env=self.environment)
        for name, message in (("none.xml", "none.xml: cannot open"),
                              (self.write("api.ser", b"\0\0\1"), "api.ser: D8's own form")):
            self.refuse([*self.arguments, "--api-database", name], message)
        self.refuse([*self.arguments, "--api-database", "x", "--no-api-levels"],
                    "--api-database and --no-api-levels cannot")

    def test_a_merge_does_not_open_it(self):
        dex = self.write("app.dex", self.output())
        self.xml.write_text("damaged")
        self.compile("--lib", "sdk/android.jar", dex)

    def test_the_index_is_built_once(self):
        self.fill_cache()
        (index,) = self.cache.glob("*.index")
        os.utime(index, (1, 1))
        self.output()
        self.output("--api-database", shutil.copy(self.xml, "copy.xml"))
        self.assertEqual([file.stat().st_mtime for file in self.cache.glob("*.index")], [1])

    def test_an_edit_that_keeps_size_and_time_is_seen(self):
        self.assertIn(OUTLINE, self.fill_cache())
        status = self.xml.stat()
        self.xml.write_text(database(16))
        os.utime(self.xml, ns=(status.st_atime_ns, status.st_mtime_ns))
        self.assertNotIn(OUTLINE, self.output())

    def test_bad_cache_files_change_nothing(self):
        self.output("--api-database", self.write("other.xml", database(16)))
        (other,) = self.cache.glob("*.index")
        foreign = other.read_bytes()
        shutil.rmtree(self.cache)
        expected = self.fill_cache()
        victim = Path(self.write("victim", "kept"))
        for file in list(self.cache.iterdir()):
            whole = file.read_bytes()
            middle = len(whole) // 2
            flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1:]
            for content in (b"", whole[:middle], whole + b"\0", flipped, foreign):
                file.write_bytes(content)
                self.assertEqual(self.output(), expected)
                self.assertEqual(file.read_bytes(), whole)
            for make in (os.mkfifo, lambda path: path.symlink_to(victim.resolve()), Path.mkdir):
                file.unlink()
                make(file)
                self.assertEqual(self.output(), expected)
            file.rmdir()
            self.output()
        self.assertEqual(victim.read_text(), "kept")

    def test_works_without_a_cache_that_it_may_write(self):
        expected = self.output()
        self.assertEqual(self.output(env={}), expected)
        self.assertEqual(self.output(env={"HOME": str(self.xml.resolve())}), expected)
        shutil.rmtree(self.cache)
        shutil.rmtree("out")
        self.cache.mkdir(mode=0o555)
        self.folder.chmod(0o777)
        self.assertEqual(self.output(**NOT_ROOT), expected)
        self.assertEqual(files_in(self.cache), {})

    def test_parallel_compiles_share_a_cold_cache(self):
        def build(number):
            self.succeed(*self.arguments, "--output", f"out{number}", env=self.environment)
            return files_in(f"out{number}")["classes.dex"]

        with ThreadPoolExecutor(8) as pool:
            outputs = set(pool.map(build, range(16)))
        self.assertEqual(outputs, {self.output(env={})})
        self.assertEqual(list(self.cache.glob("*.tmp")), [])
