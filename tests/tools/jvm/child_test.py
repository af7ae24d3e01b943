"""The process behind dexlab.jar: what it answers, and what is left when either side is killed."""

import os
import signal
import subprocess
import time
from pathlib import Path

from jvm_case import (
    HERE,
    JAR,
    JAVA,
    JvmCase,
    call,
    child_of,
    files_in,
    jar_for_another_platform,
    javac,
    state_of,
)
from testing.class_files import ClassFile
from testing.programs import BUILD, GUAVA, TIMEOUT, zip_of

DEXLAB_D8 = BUILD / "bin/dexlab-d8"


def wait_for(condition):
    deadline = time.monotonic() + TIMEOUT
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return value


class Child(JvmCase):
    def setUp(self):
        super().setUp()
        self.write("app.jar", zip_of({"a/A.class": ClassFile("a/A").method("f")}))
        os.mkdir("tmp")

    def start(self, *arguments, jar=JAR, flags=()):
        parent = subprocess.Popen(
            [
                *JAVA,
                "-Djava.io.tmpdir=tmp",
                *flags,
                "-cp",
                jar,
                "com.android.tools.r8.D8",
                *arguments,
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(parent.communicate)
        self.addCleanup(parent.kill)
        return parent

    def finish(self, parent, status=0) -> str:
        printed = "".join(parent.communicate(timeout=TIMEOUT))
        self.assertEqual(parent.returncode, status, printed)
        return printed

    def writer(self, but=0) -> int:
        """The process whose temporary files are in the output folder, once there is one."""

        def find():
            names = (name for _, _, names in os.walk("out") for name in names)
            pids = (int(name.split("-")[1]) for name in names if name.startswith(".dexlab-"))
            return next((pid for pid in pids if pid != but), None)

        return wait_for(find)

    def start_and_hold(self):
        """Sending the mapping to a pipe that nobody reads comes just before the files' renaming."""
        os.mkfifo("mapping")
        return self.start(
            "--file-per-class", "--output", "out", "--pg-map-output", "mapping", "app.jar"
        )

    def test_it_does_what_dexlab_d8_does_and_unpacks_nothing_that_stays(self):
        for arguments in (["--version"], ["--help"], ["--dump-ir", "A.f", "app.jar"]):
            self.assertEqual(self.finish(self.start(*arguments)), call(DEXLAB_D8, *arguments))
        self.assertIn(
            "Compile", self.finish(self.start("--print-times", "--min-ms", "0", "app.jar"))
        )
        self.assertEqual(os.listdir("tmp"), [])

    def test_parallel_builds_share_a_temporary_folder(self):
        call(DEXLAB_D8, "--output", "expected", "app.jar")
        for i, parent in enumerate(
            [self.start("--output", f"out{i}", "app.jar") for i in range(4)]
        ):
            self.finish(parent)
            self.assertEqual(files_in(Path(f"out{i}")), files_in(Path("expected")))

    def test_what_it_cannot_do_is_one_clear_line(self):
        self.write("other.jar", jar_for_another_platform(JAR))
        for message, parent in {
            "has no compiler for linux-": self.start("app.jar", jar="other.jar"),
            "set java.io.tmpdir": self.start("app.jar", flags=["-Djava.io.tmpdir=app.jar"]),
            "cannot pass on standard input": self.start("@/dev/stdin"),
            "unknown flag --frobnicate": self.start("--frobnicate"),
        }.items():
            self.assertRegex(self.finish(parent, 1), rf"\A.*dexlab-d8: error: .*{message}.*\n\Z")

    def test_a_killed_child_is_replaced_and_its_files_are_removed(self):
        parent = self.start_and_hold()
        first = self.writer()
        os.kill(first, signal.SIGKILL)
        self.writer(but=first)
        Path("mapping").read_text()
        self.finish(parent)
        self.assertEqual(list(files_in(Path("out"))), ["a/A.dex"])

    def test_a_child_that_is_killed_twice_is_an_error_and_leaves_no_file(self):
        parent = self.start_and_hold()
        first = self.writer()
        os.kill(first, signal.SIGKILL)
        os.kill(self.writer(but=first), signal.SIGKILL)
        self.assertIn("ended twice, with signal 9 and with signal 9", self.finish(parent, 1))
        self.assertEqual(files_in(Path("out")), {})

    def test_a_killed_parent_leaves_no_orphan_and_no_part_of_the_output(self):
        flags = ["--file-per-class", "--min-api", "24", "--thread-count", "1", GUAVA]
        call(DEXLAB_D8, "--output", "expected", *flags)
        parent = self.start("--output", "out", *flags)
        child = self.writer()
        parent.kill()
        wait_for(lambda: state_of(child)[0] == "Z")
        self.assertIn(list(files_in(Path("out"))), [[], list(files_in(Path("expected")))])
        self.assertEqual(os.listdir("tmp"), [])

    def test_a_child_that_waits_for_a_pipe_ends_with_its_parent_too(self):
        os.mkfifo("arguments")
        parent = self.start("@arguments")
        with open("arguments", "w"):  # This returns once the child is reading.
            child = child_of(parent.pid)
            parent.kill()
            wait_for(lambda: state_of(child)[0] == "Z")

    def scenario(self, *arguments) -> list[str]:
        classes = javac(self.folder / "scenarios", [HERE / "ClientScenarios.java"], JAR)
        os.mkdir("work")
        command = [*JAVA, "-cp", f"{classes}:{JAR}", "ClientScenarios", *arguments]
        return call(*command, cwd="work").splitlines()

    def test_one_child_answers_many_threads_and_survives_bad_requests(self):
        jar = "/usr/share/java/commons-lang3.jar"
        expected = [f"jaer{i}" if i % 3 == 2 else "ok" for i in range(30)]
        self.assertEqual(self.scenario("concurrent", jar), [*expected, "1 child"])
        call(DEXLAB_D8, "--min-api", "21", "--output", "expected", jar)
        written = [files_in(Path(f"work/out{i}")) for i in range(30) if i % 3 != 2]
        self.assertTrue(written == 20 * [files_in(Path("expected"))])

    def test_a_child_that_died_or_was_idle_is_replaced(self):
        self.assertEqual(self.scenario("replaced"), ["killed: null", "idle: null"])

    def test_an_interruption_cancels_the_compilation(self):
        self.assertEqual(
            self.scenario("interrupted", "/usr/share/java/fastutil.jar"),
            ["interrupted: []", "then: null"],
        )
