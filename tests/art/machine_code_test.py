"""The checks on machine code fail when they should."""

import unittest
from dataclasses import replace

from harness.execution import count_methods
from harness.machine_code import Figures, judge
from harness.process import Failure

REPORT = (
    "deoptimisations\t1\n"
    "ignored\tvoid a.Main.loop()\n"
    "compiled\tvoid a.Main.main(java.lang.String[])\n"
    "interpreted\tvoid a.Main.<clinit>()\n"
    "interpreted\tb.Thing a.inner.Main.huge()\n"
    "interpreted\tvoid b.Main.main(java.lang.String[])\n"
    "compiled\tint kotlin.Unit.hashCode()\n"
)
D8 = Figures(jar=1, declined=3, initialisers=5, machine_bytes=1000, oat_bytes=4096)


class Reports(unittest.TestCase):
    def test_only_the_programs_own_methods_count(self):
        self.assertEqual(count_methods(REPORT, ["a"]), (2, 1))

    def test_a_program_that_was_only_interpreted_fails(self):
        for idle in ("b", "absent"):
            with self.assertRaisesRegex(Failure, f"no method of {idle} "):
                count_methods(REPORT, ["a", idle])

    def test_unused_machine_code_needs_a_deoptimisation_to_explain_it(self):
        with self.assertRaisesRegex(Failure, "did not use the machine code "):
            count_methods(REPORT + "ignored\tvoid a.Main.f()\n", ["a"])


class Comparison(unittest.TestCase):
    def test_the_limits_pass(self):
        self.assertIn("1.020 of D8's", judge(replace(D8, machine_bytes=1020), D8))

    def test_one_more_declined_method_fails(self):
        with self.assertRaisesRegex(Failure, "more methods are declined"):
            judge(replace(D8, declined=4), D8)

    def test_more_machine_code_fails(self):
        with self.assertRaisesRegex(Failure, "over 2% larger"):
            judge(replace(D8, machine_bytes=1021), D8)
