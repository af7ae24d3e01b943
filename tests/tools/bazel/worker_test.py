"""The two tools as persistent workers."""

import io
import json
import os
import random
import re
import subprocess
import sys
import threading
import time
import unittest
from pathlib import Path

from case import BUILDER, MERGER, ToolCase, entries_of, saying
from testing import work_requests as protocol
from testing.class_files import ClassFile
from testing.programs import GUAVA, IS_SANITIZED, TIMEOUT, zip_of


def dexing(jar: str, output: str, **fields) -> dict:
    return {"arguments": ["--input_jar", jar, "--output_zip", output], **fields}


def slow(output: str, **fields) -> dict:
    request = dexing(str(GUAVA), output, **fields)
    request["arguments"] += ["--nowarnings", "--classpath_entry", str(GUAVA)]
    return request


def done(request_id: int = 0) -> dict:
    return {"exitCode": 0, "output": "", "requestId": request_id}


class WorkerCase(ToolCase):
    encode = staticmethod(protocol.as_protobuf)
    read = staticmethod(protocol.read_protobuf)

    def start(self, *arguments, tool: Path = BUILDER) -> None:
        self.worker = self.enterContext(subprocess.Popen(
            [tool, *arguments, "--persistent_worker"], stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.addCleanup(self.worker.kill)
        watchdog = threading.Timer(TIMEOUT, self.worker.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)

    def send(self, *requests) -> None:
        self.worker.stdin.write(
            b"".join(each if isinstance(each, bytes) else self.encode(each) for each in requests))
        self.worker.stdin.flush()

    def receive(self) -> dict:
        return self.read(self.worker.stdout)

    def ask(self, request) -> dict:
        self.send(request)
        return self.receive()

    def finish(self) -> tuple[int, bytes, bytes]:
        """The exit status, and what else the worker wrote."""
        self.worker.stdin.close()
        rest = self.worker.stdout.read(), self.worker.stderr.read()
        return self.worker.wait(), *rest


class Protobuf(WorkerCase):
    DAMAGED = [protocol.delimited(message) for message in (b"\x0a\x7f", b"\x07", b"\x18\xff")]
    CUT_SHORT = b"\x20\x0a\x02--"

    def test_both_tools_write_what_they_write_when_run_once(self):
        jar = self.jar(saying("A", "a"))
        self.build(jar, "--nolocals")
        self.start("--nolocals")
        self.assertEqual(self.ask(dexing(jar, "out.zip")), done())
        self.assertEqual(self.finish(), (0, b"", b""))
        self.assertEqual(Path("out.zip").read_bytes(), Path("built.zip").read_bytes())

        self.merge("--input", "built.zip")
        self.start(tool=MERGER)
        self.assertEqual(self.ask({"arguments": ["-i", "out.zip", "-o", "dex.zip"]}), done())
        self.assertEqual(Path("dex.zip").read_bytes(), Path("merged.zip").read_bytes())

    def test_multiplexed_requests_each_have_their_sandbox(self):
        ids = range(200, 240)
        for i in ids:
            self.jar(saying("A", f"text {i}"), name=f"box/{i}/in.jar")
            self.write(f"box/{i}/params", "--input_jar\nin.jar\n--output_zip\nout/a.zip\n")
        self.start()
        self.send(*({"arguments": ["@params"], "requestId": i, "sandboxDir": f"box/{i}"}
                    for i in ids))
        self.assertCountEqual([self.receive() for _ in ids], map(done, ids))
        for i in ids:
            self.assertIn(f"text {i}".encode(), entries_of(f"box/{i}/out/a.zip")["A.class.dex"])

    def test_requests_without_an_id_are_answered_in_turn_even_after_the_input_ends(self):
        self.start()
        self.send(slow("slow.zip"), dexing("absent.jar", "a.zip"))
        status, rest, _ = self.finish()
        responses = io.BytesIO(rest)
        self.assertEqual((status, self.read(responses)), (0, done()))
        self.assertIn("absent.jar: no such file", self.read(responses)["output"])

    def test_a_cancelled_request_gets_one_response_and_writes_nothing(self):
        self.start()
        for request_id in (0, 7):
            # On a busy machine, the work may end before the worker reads on.
            for _ in range(20):
                Path("slow.zip").unlink(missing_ok=True)
                self.send(slow("slow.zip", requestId=request_id),
                          {"requestId": request_id, "cancel": True})
                if (response := self.receive()) != done(request_id):
                    break
            self.assertEqual(response, {**done(request_id), "wasCancelled": True})
            self.assertEqual(os.listdir(), [])
        self.send({"requestId": 7, "cancel": True})
        self.assertEqual(self.ask(dexing(self.jar(), "a.zip", requestId=7)), done(7))
        self.assertEqual(self.finish(), (0, b"", b""))

    def test_bad_requests_fail_alone(self):
        jar = self.jar(saying("A", "a"))
        os.mkfifo("pipe")
        self.write("bad.jar", zip_of({"Axx.class": "damaged"}).replace(b"Axx", b"A\xff\n"))
        self.start()
        for request, message in (
            (dexing("bad.jar", "a.zip"), "bad.jar!A\ufffd?.class: not a class file"),
            ({}, "--input_jar is missing"),
            (dexing("pipe", "a.zip"), "not a regular file"),
            ({"arguments": ["@/dev/stdin"]}, "not a regular file"),
            (dexing(jar, "/dev/stdout"), "must name a file"),
            (dexing(jar, "a.zip\0b"), "NUL"),
            (dexing(jar, "a.zip", sandboxDir="absent"), "absent/in.jar: no such file"),
            *((message, "the work request is damaged") for message in self.DAMAGED),
        ):
            with self.subTest(request):
                response = self.ask(request)
                self.assertEqual(response["exitCode"], 1)
                self.assertIn(message, response["output"])
                self.assertEqual(self.ask(dexing(jar, "good.zip", requestId=1)), done(1))
        self.assertFalse(Path("a.zip").exists())

    def test_input_that_ends_inside_a_request_is_an_error(self):
        self.start()
        self.assertEqual(self.ask(dexing(self.jar(), "a.zip")), done())
        self.send(self.CUT_SHORT)
        self.assertEqual(self.finish(), (
            1, b"", b"dexlab-dexbuilder: error: the input ends inside a work request\n"))

    def test_the_class_path_is_known_by_its_digest(self):
        self.jar(ClassFile("A", interfaces=["I"]))
        self.start("--bootclasspath_entry", "lib.jar", "--min_sdk_version", "21")

        def finds_interface(name: str, digest: str) -> bool:
            self.jar(ClassFile(name, access=0x601), name="lib.jar")
            inputs = [{"path": "lib.jar", "digest": digest}]
            response = self.ask(dexing("in.jar", "a.zip", inputs=inputs))
            self.assertEqual(response["exitCode"], 0, response)
            return "class I was not found" not in response["output"]

        self.assertFalse(finds_interface("J", "AAAA"))
        self.assertTrue(finds_interface("I", "BBBB"))
        # Only a false digest can show that the first index is used again.
        self.assertFalse(finds_interface("I", "AAAA"))


class Json(Protobuf):
    encode = staticmethod(protocol.as_json)
    read = staticmethod(protocol.read_json)
    DAMAGED = [b"nonsense\n", b'{"arguments": ["a\n', b'{"arguments": 1}', b'{"a": }', b"[]\n",
               b'{"requestId": 1e20}', b'{"inputs": ' + b"[" * 100000 + b"]" * 100000 + b"}"]
    CUT_SHORT = b'{"arguments": ["'

    def test_other_spellings(self):
        self.jar(name='a"}/in.jar')
        request = dexing("in.jar", "a.zip", request_id="5", sandbox_dir='a"}', inputs=None, x=[{}])
        self.start()
        self.assertEqual(self.ask(b"\r\n" + json.dumps(request, indent=2).encode()), done(5))


class Lifetime(WorkerCase):
    def test_a_protocol_buffer_that_begins_like_json(self):
        params = self.write("p" * 33, f"--input_jar\n{self.jar()}\n--output_zip\na.zip\n")
        inputs = [{"path": "x" * 81, "digest": ""}]
        request = self.encode({"arguments": [f"@{params}"], "inputs": inputs})
        self.assertTrue(request.startswith(b'{\n"'))
        self.start()
        self.assertEqual(self.ask(request), done())

    def test_a_length_past_the_limit_is_refused_at_once(self):
        self.start()
        self.send(protocol.varint(1 << 40))
        self.assertEqual(self.worker.wait(), 1)
        self.assertIn(b"larger than 256 MiB", self.worker.stderr.read())

    @unittest.skipIf(IS_SANITIZED, "a sanitizer holds on to freed memory")
    def test_ten_thousand_requests_leave_nothing_behind(self):
        for i in range(10):
            self.jar(saying(f"p/A{i}", str(i)), name=f"{i}.jar")
        self.start("--classpath_entry", "0.jar")

        def after(count: int) -> tuple[int, int, int]:
            """Kibibytes of memory, mappings and open files."""
            for _ in range(count // 10):
                # One request in ten fails.
                self.send(*(dexing(f"{i}.jar", f"{i}.zip", requestId=i) for i in range(1, 11)))
                self.assertEqual(sum(self.receive()["exitCode"] for _ in range(10)), 1)
            process = Path(f"/proc/{self.worker.pid}")
            return (int(re.search(r"RssAnon:\s*(\d+)", (process / "status").read_text())[1]),
                    len((process / "maps").read_text().splitlines()),
                    len(os.listdir(process / "fd")))

        early, late = after(1000), after(9000)
        print(f"after 1,000 requests {early}, after 10,000 {late}", file=sys.stderr)
        self.assertLess(late[0] - early[0], 1024)
        self.assertLess(late[1] - early[1], 32)
        self.assertEqual(late[2], 3)

    def test_a_killed_worker_leaves_only_whole_archives(self):
        jar = self.write("in.jar", zip_of({"big": random.Random(1).randbytes(4 << 20)}, 0))
        self.build(jar)
        for attempt in range(10):
            self.start()
            self.send(*(dexing(jar, f"out/{i}.zip", requestId=i) for i in range(1, 9)))
            self.receive()
            time.sleep(attempt / 2000)
            self.worker.kill()
            self.finish()
            self.assertEqual({path.read_bytes() for path in Path("out").glob("*.zip")},
                             {Path("built.zip").read_bytes()})

    def test_a_worker_ends_when_its_parent_is_killed(self):
        parent = """import subprocess, sys, time
worker = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
worker.stdin.write(open("requests", "rb").read())
worker.stdin.flush()
worker.stdout.read(1)
print(flush=True)
time.sleep(600)"""
        for busy in (0, 40):
            requests = [dexing(self.jar(), "out/a.zip")]
            requests += [slow(f"out/{i}.zip") for i in range(busy)]
            self.write("requests", b"".join(map(self.encode, requests)))
            with subprocess.Popen([sys.executable, "-c", parent, BUILDER, "--persistent_worker"],
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
                process.stdout.readline()
                process.kill()
                # The worker shares this standard error, which therefore ends only with the worker.
                process.communicate(timeout=TIMEOUT)
            self.assertLess(len(os.listdir("out")), 20)
            for name in os.listdir("out"):
                self.assertRegex(name, r"\.zip$")
                entries_of(f"out/{name}")
