"""What other releases of Android lack or get wrong. The ART at hand accepts most of it."""

from collections.abc import Sequence
from pathlib import Path

from . import cache, machine
from .process import Failure, excerpt, run


def problems(files: Sequence[Path], mode: str, api: int) -> list[str]:
    """What tools/CodeChecker finds."""
    libraries = map(machine.debian_jar, ("dexlib2", "guava"))
    command = cache.java_tool_command("CodeChecker", *libraries)
    *found, summary = run(*command, mode, api, *files).splitlines()
    if summary == "checked 0 methods":
        raise Failure("there is no code to check")
    return found


def check(files: Sequence[Path], mode: str, api: int) -> None:
    if found := problems(files, mode, api):
        raise Failure(f"not safe on API {api}\n" + excerpt("\n".join(found), 6))
