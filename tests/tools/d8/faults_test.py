"""Signals, full disks and permissions: output appears whole or not at all."""

import os
import random
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

from case import COMPILER, CompilerCase, files_in
from testing.class_files import ClassFile
from testing.programs import GUAVA, JAVA_HOME, NOT_ROOT, TIMEOUT

KILLS = int(os.environ.get("DEXLAB_KILLS", "12"))
A = ClassFile("p/A").method("f")


def wait_until(condition, process: subprocess.Popen) -> None:
    while not condition() and process.poll() is None:
        time.sleep(0.0002)


def is_writing() -> bool:
    return any(name.startswith(".") for name in os.listdir("out"))


class Signals(CompilerCase):
    def start(self, *arguments, **options) -> subprocess.Popen:
        # A shell's background jobs ignore SIGINT, and their children would inherit that.
        options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        return self.enterContext(subprocess.Popen([COMPILER, *arguments], **options))

    def many_classes(self) -> str:
        return self.jar(*(ClassFile(f"C{i}").method("f") for i in range(5000)))

    def test_interrupt_while_writing_leaves_nothing(self):
        jar = self.many_classes()
        os.mkdir("out")
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            process = self.start("--file-per-class", "--output", "out", jar)
            wait_until(is_writing, process)
            process.send_signal(number)
            self.assertEqual(process.wait(TIMEOUT), -number)
            self.assertEqual(os.listdir("out"), [])

    def test_interrupt_while_compiling_keeps_the_old_output(self):
        self.write("out/classes.dex", "old")
        process = self.start("--output", "out", "--lib", JAVA_HOME, "--thread-count", "2", GUAVA)
        wait_until(lambda: len(os.listdir(f"/proc/{process.pid}/task")) > 1, process)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(TIMEOUT), -signal.SIGINT)
        self.assertEqual(files_in("out"), {"classes.dex": b"old"})

    def test_hangup_is_ignored_under_nohup(self):
        os.mkdir("out")
        process = self.start("--file-per-class", "--output", "out", self.many_classes(),
                             preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        wait_until(is_writing, process)
        process.send_signal(signal.SIGHUP)
        self.assertEqual((process.wait(TIMEOUT), len(os.listdir("out"))), (0, 5000))

    def test_kill_at_random_moments_leaves_each_file_old_or_new(self):
        self.succeed("--min-api", 21, "--lib", JAVA_HOME, "--output", "guava.zip", GUAVA)
        listed = self.write("list", "com/google/common/base/Optional.class")
        jobs = [["--main-dex-list", listed, "--output", output, "guava.zip"] for output in ("out", "out/all.zip")]
        started = time.monotonic()
        for job in jobs:
            self.succeed(*job)
        duration = (time.monotonic() - started) / len(jobs)
        new = files_in("out")
        self.assertEqual(list(new), ["all.zip", "classes.dex", "classes2.dex"])

        moments = random.Random(1)
        killed = 0
        while killed < KILLS:
            shutil.rmtree("out")
            for name in new:
                self.write(f"out/{name}", "old")
            process = self.start(*moments.choice(jobs))
            # Writing is brief, so half the kills aim at it.
            if killed % 2 == 0:
                time.sleep(moments.uniform(0, duration))
            else:
                wait_until(is_writing, process)
            process.kill()
            killed += process.wait(TIMEOUT) == -signal.SIGKILL
            for name, content in files_in("out").items():
                is_temporary = name.startswith(".dexlab-") and name.endswith(".tmp")
                self.assertTrue(is_temporary or content in (b"old", new[name]), name)


class Disks(CompilerCase):
    def test_full_device(self):
        os.symlink("/dev/full", "out.zip")
        self.refuse(["--output", "out.zip", self.save(A)], "out.zip: cannot write: No space left on device")

    def test_room_for_only_one_of_two_files_keeps_both_old_ones(self):
        large = ClassFile("p/Large")
        for i in range(1000):
            large.field(f"f{i}")
        old = {self.write(f"out/{name}", "old")[4:]: b"old" for name in ("classes.dex", "classes2.dex")}
        self.refuse(["--main-dex-list", self.write("list", "p/A.class"), "--output", "out", self.jar(A, large)],
                    "out/classes2.dex: cannot write: File too large",
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
        self.assertEqual(files_in("out"), old)

    def test_full_standard_output(self):
        for arguments in (["--version"], ["--print-times", self.save(A)]):
            with open("/dev/full", "wb") as full:
                result = subprocess.run([COMPILER, *arguments], stdout=full, stderr=subprocess.PIPE, check=False)
            self.assertEqual(result.returncode, 1)
            self.assertIn(b"standard output: cannot write: No space left on device", result.stderr)

    def test_permissions(self):
        as_user = {"executable": shutil.copy(COMPILER, self.folder), **NOT_ROOT}
        self.folder.chmod(0o755)
        os.mkdir("locked", 0o555)
        for output, message in [("locked", "locked/classes.dex: cannot write"),
                                ("locked/a.zip", "locked/a.zip: cannot write"),
                                ("locked/new", "locked/new/: cannot create the folder")]:
            self.refuse(["--output", output, self.save(A)], f"{message}: Permission denied", **as_user)
        Path(self.save(A)).chmod(0)
        self.refuse(["p"], "p/A.class: cannot open: Permission denied", **as_user)

    def test_folder_in_the_place_of_an_output_file(self):
        os.makedirs("out/classes.dex")
        self.refuse(["--output", "out", self.save(A)], "out/classes.dex: cannot write: Is a directory")
