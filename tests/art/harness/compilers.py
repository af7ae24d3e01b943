"""The compiler under test: any command that takes D8's flags, or Google's D8 in one warm JVM."""

import select
import subprocess
import threading
from collections.abc import Sequence
from pathlib import Path

from . import cache
from .process import Argument, Failure, attempt, command_line, excerpt


class Compiler:
    def __init__(self, command: Sequence[str]) -> None:
        self.command = list(command)

    def compile(self, arguments: Sequence[Argument], log: Path) -> str:
        """Returns the warnings. The command is appended to log, for running it again by hand."""
        with log.open("a") as file:
            print(command_line([*self.command, *arguments]), file=file)
        status, messages = self._invoke(arguments)
        if status != 0:
            raise Failure(f"the compiler ended with status {status}\n{excerpt(messages)}")
        return messages

    def shrinker(self) -> "Compiler":
        """The one that is installed beside this compiler."""
        *before, last = self.command
        return Compiler([*before, last[:-2] + ("R8" if last.endswith("D8") else "r8")])

    def _invoke(self, arguments: Sequence[Argument]) -> tuple[int, str]:
        result = attempt(*self.command, *arguments, cpu_seconds=300)
        return result.returncode, result.stderr


class WarmD8(Compiler):
    """The server ends when this process does, as its input closes."""

    _PATIENCE_SECONDS = 150

    def __init__(self, r8_jar: Path) -> None:
        super().__init__(["java", "-cp", str(r8_jar), "com.android.tools.r8.D8"])
        self._lock = threading.Lock()
        self._server_command = cache.java_tool_command("D8Server", r8_jar)
        self._server = self._start()

    def _start(self) -> subprocess.Popen[str]:
        pipe = subprocess.PIPE
        return subprocess.Popen(self._server_command, stdin=pipe, stdout=pipe, text=True)

    def _invoke(self, arguments: Sequence[Argument]) -> tuple[int, str]:
        with self._lock:
            assert self._server.stdin and self._server.stdout
            print(*arguments, sep="\t", file=self._server.stdin, flush=True)
            if select.select([self._server.stdout], [], [], self._PATIENCE_SECONDS)[0]:
                if answer := self._server.stdout.readline():
                    status, *messages = answer.rstrip("\n").split("\t")
                    return int(status), "\n".join(messages)
            self._server.kill()
            self._server = self._start()
            return 1, "D8 crashed or took too long"
