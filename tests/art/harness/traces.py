"""Makes the stack traces of a shrunk program comparable with those that the JVM printed."""

import re
from pathlib import Path

from .compilers import Compiler
from .process import run

_FRAME = "\tat "
_OTHER_TEXT = "-"
# The two runtimes have libraries of their own, and the JVM names a module before each class.
_LIBRARY_FRAME = re.compile(r"^\tat (java\.|dexlab\.tools\.Launcher\.).*\n", re.MULTILINE)


def retraced(printed: str, compiler: Compiler, folder: Path) -> str:
    """Other lines are held back, as retrace could take a word in them for a class's new name."""
    lines = printed.splitlines()
    others = (line for line in lines if not line.startswith(_FRAME))
    frames = folder / "frames.txt"
    frames.write_text("".join(f"{x if x.startswith(_FRAME) else _OTHER_TEXT}\n" for x in lines))
    lab = Path(compiler.command[-1]).with_name("dexlab")
    restored = run(lab, "retrace", folder / "mapping.txt", frames).splitlines()
    return "".join(f"{next(others) if x == _OTHER_TEXT else x}\n" for x in restored)


def without_library_frames(printed: str) -> str:
    return _LIBRARY_FRAME.sub("", printed)
