"""Which Python and Java files the linters read."""

import subprocess
import sys

from testing.programs import SOURCE, ScratchCase


class LintScope(ScratchCase):
    def linted(self, listed, present):
        for name in present:
            self.write(name, "")
        command = [sys.executable, SOURCE / "scripts/lib/lint_scope.py",
                   self.write("exempt", "# Why\n" + "\n".join(listed)), *present]
        result = subprocess.run(command, input="\0".join(present), capture_output=True, text=True,
                                check=True)
        return result.stdout.split("\0")[:-1]

    def test_new_file_with_an_old_name_is_linted(self):
        self.assertEqual(self.linted(["a/Main.java"], ["a/Main.java", "b/Main.java", "c.py"]),
                         ["b/Main.java", "c.py"])

    def test_exemption_follows_a_move_to_one_file_only(self):
        present = ["t/new/Main.java", "t/compiler/old/Main.java", "t/a/b/case.py"]
        self.assertEqual(self.linted(["t/old/Main.java", "t/case.py"], present),
                         ["t/new/Main.java"])
