"""The projection for many cores."""

import json
import subprocess
import sys

from testing.programs import BUILD, GUAVA, JAVA_HOME, SOURCE, ScratchCase

sys.path.insert(0, str(SOURCE / "benchmarks"))
from many_cores import critical_path, read_trace, work_of  # noqa: E402


class Projection(ScratchCase):
    def test_path_takes_every_serial_phase_and_the_longest_task_of_each_loop(self):
        slices = [("Root", 0, 1000), ("Read", 0, 100), ("Loop", 100, 800), ("Task", 100, 300), ("Task", 400, 500),
                  ("Sum", 400, 50), ("Inner", 450, 400), ("Task", 450, 150), ("Task", 600, 250)]
        events = [{"ph": "X", "name": name, "ts": start, "dur": length} for name, start, length in slices]
        self.write("trace.json", json.dumps({"traceEvents": [{"ph": "M"}, *reversed(events)]}))
        root = read_trace(self.folder / "trace.json")[0]
        self.assertEqual(work_of(root), 1000)
        self.assertEqual(critical_path(root), {"Root": 100, "Root > Read": 100, "Root > Loop": 50,
                                               "Root > Loop > Sum": 50, "Root > Loop > Inner": 250})

    def test_real_trace_is_understood(self):
        command = [SOURCE / "benchmarks/many_cores.py", "--rounds", "1", "--serial", BUILD / "bin/dexlab-d8",
                   "--lib", JAVA_HOME, "--output", "out", GUAVA]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        self.assertRegex(report, r"\Awork [\d.]+ ms, critical path [\d.]+ ms\nspeed-up on 16 cores: at most")
        self.assertIn("Starting and ending the process", report)

    def test_mistakes_are_named(self):
        compiler = BUILD / "bin/dexlab-d8"
        for arguments, message in ((["./absent"], "cannot run ./absent"), (["--cores", "0", compiler], "1 or more"),
                                   (["--", compiler, "--version"], "compiled nothing"),
                                   ([compiler, "--trace", "t"], "leave out --trace")):
            result = subprocess.run([SOURCE / "benchmarks/many_cores.py", *arguments], capture_output=True, text=True)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn(message, result.stderr.splitlines()[-1])
