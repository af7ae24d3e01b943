"""The lab reads and writes files by the same rules as the compiler."""

import os
import resource
import subprocess
from pathlib import Path

from testing.class_files import ClassFile
from testing.programs import BUILD, IS_SANITIZED, TIMEOUT, ScratchCase, zip_of


class LabFiles(ScratchCase):
    def setUp(self):
        super().setUp()
        subprocess.run([BUILD / "bin/dexlab-d8", self.write("A.class", ClassFile("A"))], check=True)

    def lab(self, arguments, **options):
        result = subprocess.run([BUILD / "bin/dexlab", *arguments.split()], capture_output=True,
                                timeout=TIMEOUT, check=False, **options)
        return result.returncode, result.stderr.decode()

    def test_no_output_replaces_an_input_or_a_file_of_another_kind(self):
        self.assertEqual(self.lab("import " + self.write("r.csv", "commit,X (ms)\nv1,4\n"))[0], 0)
        self.write("map.html", "A -> A:\n")
        self.write("notes.txt", "mine")
        for command, name in [
            ("size classes.dex --mapping map.html --html", "map.html"),
            ("diff classes.dex classes.dex --new-mapping map.html --html", "map.html"),
            ("size classes.dex --html", "notes.txt"),
            ("size . --html", "classes.dex"),
            ("export --format csv --output", "notes.txt"),
            ("export --format csv --output", "A.class"),
            ("init classes.dex --force --output", "classes.dex"),
        ]:
            before = Path(name).read_bytes()
            status, said = self.lab(f"{command} {name}")
            self.assertEqual((status, Path(name).read_bytes()), (2, before), command)
            self.assertIn("would overwrite", said)

    def test_page_from_a_pipe_goes_through_a_link_again_and_again(self):
        os.symlink("page", "link")
        for _ in range(2):
            result = self.lab("size /dev/stdin --html link", input=Path("classes.dex").read_bytes())
            self.assertEqual(result, (0, "Wrote link\n"))
        self.assertTrue(Path("page").read_text().startswith("<!doctype html>"))

    def test_lack_of_memory_is_said_in_words(self):
        if IS_SANITIZED:
            self.skipTest("sanitizers need more address space than any limit")
        self.write("a.zip", zip_of({"classes.dex": bytes(120 << 20)}))
        result = self.lab("size a.zip", preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_AS, (100 << 20, 100 << 20)))
        self.assertEqual(result, (2, "dexlab: out of memory\n"))
