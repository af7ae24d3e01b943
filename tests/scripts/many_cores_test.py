"""The projection for many cores."""

import json
import subprocess
import sys

from testing.programs import BUILD, GUAVA, JAVA_HOME, SOURCE, ScratchCase

sys.path.insert(0, str(SOURCE / "benchmarks"))
from many_cores import critical_path, read_trace, work_of  # noqa: E402

COMPILER = BUILD / "bin/dexlab-d8"


def project(*arguments):
    command = [SOURCE / "benchmarks/many_cores.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


class Projection(ScratchCase):
    def test_path_takes_every_serial_phase_and_the_longest_task_of_each_loop(self):
        slices = [("Root", 0, 1000), ("Read", 0, 100), ("Loop", 100, 850), ("Task", 100, 300),
                  ("Task", 400, 500), ("Sum", 400, 50), ("Inner", 450, 400), ("Task", 450, 150),
                  ("Task", 600, 250)]
        events = [{"ph": "X", "name": name, "ts": at, "dur": length} for name, at, length in slices]
        self.write("trace.json", json.dumps({"traceEvents": [{"ph": "M"}, *reversed(events)]}))
        root = read_trace(self.folder / "trace.json")[0]
        self.assertEqual(work_of(root), 1000)
        self.assertEqual(critical_path(root), {
            "Root": 50, "Root > Read": 100, "Root > Loop": 50, "Root > Loop > Sum": 50,
            "Root > Loop > Inner": 250})

    def test_real_trace_is_understood(self):
        result = project("--rounds", "1", "--serial", COMPILER, "--lib", JAVA_HOME, GUAVA)
        self.assertRegex(result.stdout, r"\Awork [\d.]+ ms, critical path [\d.]+ ms\nspeed-up")
        self.assertIn("Starting and ending the process", result.stdout)

    def test_mistakes_are_named(self):
        for arguments, message in ((["./absent"], "cannot run ./absent"),
                                   (["--cores", "0", COMPILER], "1 or more"),
                                   (["--", COMPILER, "--version"], "nothing was compiled"),
                                   ([COMPILER, "--trace", "t"], "leave out --trace")):
            result = project(*arguments)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn(message, result.stderr.splitlines()[-1])
