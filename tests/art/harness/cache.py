"""Results of slow, deterministic tools, kept by the hash of what went in."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import machine
from .process import run

FOLDER = machine.CACHE / "test-programs"


def entry(*inputs: object) -> Path:
    """Where the result for these inputs is, or will be."""
    return FOLDER / hashlib.sha256(repr(inputs).encode()).hexdigest()[:24]


@contextmanager
def staging() -> Iterator[Path]:
    """A scratch folder from which publish() can rename."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=FOLDER, prefix="staging-"))
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


def publish(made: Path, destination: Path) -> None:
    """Entries appear whole. Another process may have published the same one first."""
    try:
        made.rename(destination)
    except OSError:
        if not destination.exists():
            raise


def store(destination: Path, text: str) -> None:
    with staging() as folder:
        (folder / "text").write_text(text)
        publish(folder / "text", destination)


def _tool_files(name: str) -> list[Path]:
    tools = machine.TESTS / "tools"
    return sorted(tools.glob(f"{name}/*.java")) or [tools / f"{name}.java"]


def tool_source(name: str) -> str:
    return "".join(file.read_text() for file in _tool_files(name))


def java_tool(name: str, *libraries: Path) -> Path:
    """The classes of tools/NAME.java, or of the folder tools/NAME."""
    sources = _tool_files(name)
    classes = entry(tool_source(name))
    if not classes.exists():
        with staging() as folder:
            javac = machine.jdk() / "bin" / "javac"
            release = "17" if libraries else "8"
            class_path = ":".join(map(str, [folder, *libraries]))
            run(javac, "--release", release, "-cp", class_path, "-d", folder / "out", *sources)
            publish(folder / "out", classes)
    return classes


def java_tool_command(name: str, *libraries: Path) -> list[str]:
    class_path = ":".join(map(str, [java_tool(name, *libraries), *libraries]))
    java = machine.jdk() / "bin" / "java"
    return [str(java), *machine.QUICK_JVM, "-cp", class_path, f"dexlab.tools.{name}"]
