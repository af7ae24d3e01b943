"""The build's check of includes refuses what crosses a layer."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from testing.programs import SOURCE


class LayersTest(unittest.TestCase):
    def check(self, include):
        with tempfile.TemporaryDirectory() as sources:
            for name, text in (("lab/bench/a.cc", f"#include {include}\n"), ("compiler/b.h", "")):
                Path(sources, name).parent.mkdir(parents=True)
                Path(sources, name).write_text(text)
            settings = [f"-DSOURCES={sources}", "-DFOLDER=lab/bench", "-DALLOWED=support,lab/bench"]
            command = ["cmake", *settings, "-P", SOURCE / "cmake/CheckIncludes.cmake"]
            return subprocess.run(command, capture_output=True, text=True)

    def test_layers_that_are_used_and_system_headers_pass(self):
        for include in ('"support/error.h"', '"lab/bench/a.h"', "<vector>"):
            self.assertEqual(self.check(include).returncode, 0, include)

    def test_another_layer_is_refused_however_it_is_spelt(self):
        for include in ('"compiler/b.h"', "<compiler/b.h>", '"support/../compiler/b.h"'):
            result = self.check(include)
            self.assertNotEqual(result.returncode, 0, include)
            self.assertIn("src/lab/bench/a.cc includes compiler/b.h", result.stderr)
