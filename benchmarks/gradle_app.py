#!/usr/bin/env python3
"""Time a debug build of a 30-jar app through the Android Gradle plug-in's own dexing classes.

One JVM has Google's D8 behind them and another dexlab. Both stay warm, keep their class paths open
and take turns. Needs R8_JAR and AGP_JARS (see docs/build-tools.md), and what scripts/test installs.
The status is 1 if a ratio misses its target.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "art"))
from harness import agp, art, machine  # noqa: E402
from harness.process import Failure, Unavailable  # noqa: E402

DEBIAN_JARS = """guava ecj rhino dexlib2 smali baksmali okhttp okio asm asm-tree asm-commons
    asm-analysis asm-util org.jacoco.core org.jacoco.report antlr3-runtime jcommander jsr305
    error_prone_annotations smali-util jline bcprov jsr166y""".split()
KOTLIN_JARS = """kotlin-stdlib kotlinx-coroutines-core-jvm kotlin-metadata-jvm kotlin-test
    kotlin-scripting-common kotlin-scripting-jvm annotations-13.0""".split()
# The app's own code is a folder of classes, and gets a DEX file for each.
OWN_CODE = "commons-lang3"
EDITED = "org/apache/commons/lang3/StringUtils.class"
SETTINGS = {"min_api": 21, "debug": True, "desugar": True}


class Build:
    """One compiler's JVM and outputs."""

    def __init__(self, driver: agp.Driver, folder: Path, jars: list[Path], classes: Path) -> None:
        self.driver, self.folder, self.jars, self.classes = driver, folder, jars, classes

    def dex(self, source: Path, **more: agp.Value) -> agp.Job:
        output = self.folder / "dex" / source.name.replace(".", "_")
        output.mkdir(parents=True, exist_ok=True)
        return {
            **SETTINGS,
            **more,
            "input": source,
            "output": output,
            "globals": self.folder / "globals" / output.name,
            "per_class": source == self.classes,
            "library": [machine.android_jar(), agp.java_library(self.classes.parent)],
            "class_path": [self.classes, *self.jars],
        }

    def seconds(self, *jobs: agp.Job) -> float:
        outcome = self.driver.run(*jobs)
        if fallbacks := [text for text in outcome.messages if "Google's D8 is used" in text]:
            raise Failure(fallbacks[0])
        return outcome.seconds

    def merge(self, *inputs: Path) -> float:
        merged = self.folder / "merged"
        shutil.rmtree(merged, ignore_errors=True)
        merged.mkdir()
        globals_files = sorted(self.folder.glob("globals/**/*.globals"))
        return self.seconds(
            {
                **SETTINGS,
                "merge": True,
                "output": merged,
                "inputs": inputs,
                "globals": globals_files,
            }
        )

    def merge_all(self) -> float:
        return self.merge(*sorted((self.folder / "dex").iterdir()))

    def everything(self) -> float:
        shutil.rmtree(self.folder, ignore_errors=True)
        sources = [*self.jars, self.classes]
        return self.seconds(*map(self.dex, sources)) + self.merge_all()

    def edit(self) -> float:
        # AGP removes the output of a changed class before it compiles the class.
        (self.folder / "dex" / self.classes.name / EDITED).with_suffix(".dex").unlink()
        return self.seconds(self.dex(self.classes, only=[self.classes / EDITED]))

    def processor_seconds(self) -> float:
        """Of the JVM and its children."""
        total = 0
        for path in Path("/proc").glob("[0-9]*/stat"):
            try:
                fields = path.read_text().rpartition(")")[2].split()
            except OSError:
                continue
            if self.driver.process.pid in (int(path.parent.name), int(fields[1])):
                total += int(fields[11]) + int(fields[12])
        return total / os.sysconf("SC_CLK_TCK")

    def class_count(self) -> int:
        files = art.dex_files(self.folder / "merged")
        return sum(int.from_bytes(file.read_bytes()[96:100], "little") for file in files)


def compare(
    title: str, builds: list[Build], job: Callable[[Build], float], warmups: int, runs: int
) -> float:
    for build in builds:
        for _ in range(warmups):
            job(build)
    walls: list[list[float]] = [[] for _ in builds]
    processors = [0.0 for _ in builds]
    for _ in range(runs):
        for i, build in enumerate(builds):
            before = build.processor_seconds()
            walls[i].append(job(build))
            processors[i] += (build.processor_seconds() - before) / runs
    d8, dexlab = (statistics.median(times) for times in walls)
    print(
        f"{title:34}{d8 * 1000:8.0f} ms{dexlab * 1000:8.0f} ms{d8 / dexlab:8.1f}"
        f"{processors[0] / processors[1]:16.1f}",
        flush=True,
    )
    return d8 / dexlab


def measure(scratch: Path, warmups: int, runs: int) -> bool:
    jars = [*map(machine.debian_jar, DEBIAN_JARS), *map(machine.kotlin_jar, KOTLIN_JARS)]
    jars.sort(key=lambda jar: -jar.stat().st_size)
    classes = scratch / "classes"
    with zipfile.ZipFile(machine.debian_jar(OWN_CODE)) as own:
        own.extractall(classes)
    version = agp.versions()[-1]
    dexlab_jar = machine.ROOT / "build/release/share/java/dexlab.jar"
    # Gradle's daemon has the JVM's default compilers and collector.
    flags = ["-Xmx3g"]
    with (
        agp.Driver(version, scratch, None, flags) as d8,
        agp.Driver(version, scratch, dexlab_jar, flags) as dexlab,
    ):
        builds = [
            Build(d8, scratch / "d8", jars, classes),
            Build(dexlab, scratch / "dexlab", jars, classes),
        ]
        print(f"AGP {version.name}, {len(jars)} jars; medians of {runs} runs")
        print(f"{'':34}{'D8':>11}{'dexlab':>11}{'Ratio':>8}{'Processor time':>16}")
        everything = compare("Dex everything, merge", builds, Build.everything, warmups, runs)
        edit = compare(
            "Edit one class, merge everything",
            builds,
            lambda build: build.edit() + build.merge_all(),
            warmups,
            runs,
        )
        counts = [build.class_count() for build in builds]
        compare(
            "Edit one class, merge its module",
            builds,
            lambda build: build.edit() + build.merge(build.folder / "dex" / classes.name),
            10 * warmups,
            4 * runs,
        )
    print(f"Classes in the merged app: {counts[0]} from D8, {counts[1]} from dexlab")
    print("Targets: 10 for the first ratio, 5 for the second")
    return everything >= 10 and edit >= 5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warmups", type=int, default=3)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory(prefix="dexlab-") as scratch:
            return 0 if measure(Path(scratch), arguments.warmups, arguments.runs) else 1
    except (Failure, Unavailable) as reason:
        sys.exit(f"gradle_app.py: {reason}")


if __name__ == "__main__":
    sys.exit(main())
