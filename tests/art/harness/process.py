"""Running tools, and the two ways in which a check can end early."""

import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

Argument = str | int | Path


class Failure(Exception):
    """A check did not hold."""


class Unavailable(Exception):
    """A tool or an input that a check needs is not installed."""


def command_line(argv: Sequence[Argument]) -> str:
    return shlex.join(map(str, argv))


def excerpt(text: str, lines: int = 12) -> str:
    rows = [row[:400] for row in text.strip().splitlines()]
    more = [f"... {len(rows) - lines} more lines"] if len(rows) > lines else []
    return "\n".join(rows[:lines] + more)


def attempt(*argv: Argument, cpu_seconds: int = 1200) -> subprocess.CompletedProcess[str]:
    """Wrong code may loop for ever. The limit is on CPU time, so a loaded machine cannot trip it."""
    return subprocess.run(
        ["prlimit", f"--cpu={cpu_seconds}", "--core=0", *map(str, argv)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def run(*argv: Argument, cpu_seconds: int = 1200) -> str:
    """The standard output of a command that must succeed."""
    result = attempt(*argv, cpu_seconds=cpu_seconds)
    if result.returncode != 0:
        said = excerpt(result.stderr or result.stdout)
        raise Failure(f"{Path(str(argv[0])).name} ended with status {result.returncode}\n{said}")
    return result.stdout
