"""The dexing classes of the Android Gradle plug-in (AGP) in a JVM that stays, with D8 or dexlab.

AGP_JARS names a folder with a subfolder for each version, such as 8.13.0. Each of those has AGP's
builder.jar and the jars that it needs. R8_JAR names Google's compiler.
"""

import os
import subprocess
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from . import machine
from .process import Failure, Unavailable, run

Value = bool | int | Path | Sequence[Path]
Job = Mapping[str, Value]


def versions() -> list[Path]:
    """The oldest is first."""
    if not os.environ.get("AGP_JARS"):
        raise Unavailable("AGP_JARS is not set")
    found = [jar.parent for jar in Path(os.environ["AGP_JARS"]).resolve().glob("*/builder.jar")]
    if not found:
        raise Failure("AGP_JARS has no VERSION/builder.jar")
    return sorted(found, key=number_of)


def number_of(version: Path) -> tuple[int, ...]:
    return tuple(map(int, version.name.split(".")[:2]))


def java_library(scratch: Path) -> Path:
    """The JDK's java.* classes, since the android.jar at hand lacks those of Java 8."""
    jar = scratch / "java-base.jar"
    if not jar.exists():
        with (
            zipfile.ZipFile(machine.jdk() / "jmods/java.base.jmod") as module,
            zipfile.ZipFile(jar, "w") as out,
        ):
            for name in module.namelist():
                if name.startswith("classes/java/"):
                    out.writestr(name.removeprefix("classes/"), module.read(name))
    return jar


def _text(value: Value) -> str:
    return ":".join(map(str, value)) if isinstance(value, Sequence) else str(value)


@dataclass
class Outcome:
    seconds: float = 0
    messages: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    # Each is a dependent file and its dependency.
    edges: set[tuple[Path, Path]] = field(default_factory=set)


class Driver:
    """Given dexlab's jar, it puts the jar in front that dexlab.gradle would."""

    def __init__(
        self,
        version: Path,
        scratch: Path,
        dexlab_jar: Path | None,
        jvm_flags: Sequence[str] = machine.QUICK_JVM,
        isolates_r8: bool = False,
    ) -> None:
        java, r8 = machine.jdk() / "bin" / "java", machine.r8_jar()
        classes = scratch / "driver"
        if not classes.exists():
            run(
                java.with_name("javac"),
                *(f"-J{flag}" for flag in machine.QUICK_JVM),
                "-d",
                classes,
                machine.TESTS / "tools" / "AgpDriver.java",
            )
        class_path = [classes, *sorted(version.glob("*.jar")), *([] if isolates_r8 else [r8])]
        if dexlab_jar:
            hook = run(
                java,
                *machine.QUICK_JVM,
                "-cp",
                dexlab_jar,
                "dexlab.gradle.HookJar",
                scratch / "hook",
                version.name,
                *sorted(version.glob("builder*.jar")),
            )
            class_path.insert(0, Path(hook.strip()))
        command = [str(java), *jvm_flags, "-cp", _text(class_path), "AgpDriver"]
        self.process = subprocess.Popen(
            [*command, *([str(r8)] if isolates_r8 else [])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __enter__(self) -> "Driver":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def attempt(self, *jobs: Job) -> Outcome:
        """Runs the jobs side by side. AgpDriver.java reads their keys."""
        assert self.process.stdin and self.process.stdout
        for job in jobs:
            pairs = (f"{key}={_text(value)}" for key, value in job.items())
            print(*pairs, sep="\t", file=self.process.stdin)
        print(file=self.process.stdin, flush=True)
        outcome = Outcome()
        for line in self.process.stdout:
            kind, *parts = line.rstrip("\n").split("\t")
            if kind == "done":
                outcome.seconds = int(parts[0]) / 1e9
                return outcome
            if kind == "edge":
                outcome.edges.add((Path(parts[0]), Path(parts[1])))
            else:
                (outcome.messages if kind == "message" else outcome.failures).append(
                    " ".join(parts)
                )
        raise Failure(f"the JVM ended with status {self.process.wait()}")

    def run(self, *jobs: Job) -> Outcome:
        outcome = self.attempt(*jobs)
        if outcome.failures:
            raise Failure("\n".join([*outcome.messages[-5:], *outcome.failures]))
        return outcome
