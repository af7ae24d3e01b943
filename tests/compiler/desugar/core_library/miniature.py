"""Builds the miniature library, which miniature/README.md describes."""

import functools
import re
import shutil
from pathlib import Path

from art.harness import cache, layouts, machine
from art.harness.compilers import Compiler
from art.harness.process import run
from testing.programs import BUILD

SOURCES = Path(__file__).resolve().parent / "miniature"
COMPILER = Compiler([str(BUILD / "bin" / "dexlab-d8")])
NEW_PACKAGES = ("phone/time/", "phone/function/", "phone/os/")


def javac(sources, into, *class_path):
    """`sources` has each file's text by its name."""
    files = []
    for name, text in sources.items():
        files.append(into.with_suffix(".java.d") / name)
        files[-1].parent.mkdir(parents=True, exist_ok=True)
        files[-1].write_text(text)
    quick = [f"-J{flag}" for flag in machine.QUICK_JVM]
    path = ":".join(map(str, [into, *class_path]))
    run(machine.jdk() / "bin" / "javac", *quick, "-g", "-cp", path, "-d", into, *files)
    return into


def _texts(folder):
    root = SOURCES / folder
    return {str(file.relative_to(root)): file.read_text() for file in sorted(root.rglob("*.java"))}


def _without(texts, marks):
    return {name: re.sub(rf".*// ({marks})\n", "", text) for name, text in texts.items()}


def _build_runtime(into, whole):
    javac(_texts("runtime"), into, whole)
    shutil.copytree(whole / "phone/function", into / "phone/function")
    (into / "j$/util/PlatformBag.class").unlink()
    for file in list(into.rglob("*.class")):
        content = file.read_bytes().replace(b"$_", b"$-")
        content = content.replace(b"\x13j$/util/PlatformBag", b"\x0ephone/util/Bag")
        file.unlink()
        file.with_name(file.name.replace("$_", "$-")).write_bytes(content)


@functools.cache
def classes():
    """A folder with whole/, library/, old/, runtime/ and app/."""
    platform, app = _texts("platform"), _texts("app")
    built = cache.entry(platform, app, _texts("runtime"), Path(__file__).read_text())
    if not built.exists():
        with cache.staging() as staging:
            root = staging / "built"
            whole = javac(platform, root / "whole")
            javac(_without(platform, "amended"), root / "library")
            old = {n: text for n, text in platform.items() if not n.startswith(NEW_PACKAGES)}
            javac(_without(old, "new|amended"), root / "old")
            _build_runtime(root / "runtime", whole)
            javac(app, root / "app", whole)
            cache.publish(root, built)
    return built


def app_classes():
    return layouts.class_files(classes() / "app")


@functools.cache
def jvm_output(main):
    path = f"{classes() / 'app'}:{classes() / 'whole'}"
    return run(machine.jdk() / "bin" / "java", *machine.QUICK_JVM, "-cp", path, f"app.{main}")


def flags(configuration="human.json"):
    library = ["--lib", machine.jdk(), "--lib", classes() / "library"]
    return [*library, "--desugared-lib", SOURCES / configuration]


def dex(name, api, folder):
    """The device's classes, or the runtime."""
    output = folder / f"{name}-{api}.zip"
    if not output.exists():
        library = ["--lib", machine.jdk(), "--lib", classes() / "whole"]
        arguments = ["--min-api", api, *library, "--output", output, classes() / name]
        COMPILER.compile(arguments, folder / "log")
    return output
