#!/usr/bin/env python3
"""Compare dexlab-d8 with Google's D8 under core library desugaring.

Compiles real jars with each configuration, and prints the ratio of the DEX sizes, and every class
and member of the runtime to which only one of the two outputs refers. Needs R8_JAR, and the inputs
that scripts/fetch-inputs provides.
"""

import argparse
import itertools
import os
import shutil
import struct
import subprocess
import tempfile
import zipfile
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dexlab"
JDK = Path(shutil.which("javac") or "/usr/bin/javac").resolve().parents[1]
JOBS: dict[str, list[str | Path]] = {
    "guava": ["/usr/share/java/guava.jar"],
    "kotlin-stdlib": [CACHE / "kotlin-2.3.20/libexec/kotlin/lib/kotlin-stdlib.jar"],
    "react-native": [
        "--lib", CACHE / "android/android-23.jar", CACHE / "android/react-native-0.70.15.aar"
    ],
}
RUNTIME = "Lj$/"


def references(dex: bytes) -> set[str]:
    """The runtime's classes, fields and methods that a DEX file names."""

    def table(header_offset: int, layout: str) -> list[tuple[int, ...]]:
        count, start = struct.unpack_from("<II", dex, header_offset)
        return list(struct.iter_unpack(layout, dex[start:start + count * struct.calcsize(layout)]))

    def text_at(offset: int) -> str:
        while dex[offset] >= 0x80:  # The length comes first.
            offset += 1
        return dex[offset + 1:dex.index(0, offset + 1)].decode(errors="replace")

    def parameters_at(offset: int) -> str:
        count = struct.unpack_from("<I", dex, offset)[0] if offset else 0
        return "".join(types[i] for i in struct.unpack_from(f"<{count}H", dex, offset + 4))

    strings = [text_at(offset) for (offset,) in table(56, "<I")]
    types = [strings[index] for (index,) in table(64, "<I")]
    protos = [f"({parameters_at(at)}){types[result]}" for _, result, at in table(72, "<III")]
    fields = [f"{types[c]}{strings[n]}:{types[t]}" for c, t, n in table(80, "<HHI")]
    methods = [f"{types[c]}{strings[n]}{protos[p]}" for c, p, n in table(88, "<HHI")]
    return {name for name in (*types, *fields, *methods) if name.startswith(RUNTIME)}


def describe(output: Path) -> tuple[int, set[str]]:
    with zipfile.ZipFile(output) as archive:
        files = [archive.read(name) for name in archive.namelist() if name.endswith(".dex")]
    return sum(map(len, files)), set().union(*map(references, files))


def compare(job: str, configuration: Path, api: int, compiler: Path, folder: Path) -> None:
    flags = ["--release", "--min-api", str(api), "--desugared-lib", configuration, "--lib", JDK]
    name = f"{job}-{configuration.stem}-{api}"
    theirs, ours = folder / f"{name}.zip", folder / f"{name}.dexlab.zip"
    commands: list[list[str | Path]] = [[compiler, "--output", ours]]
    if not theirs.exists():
        d8 = ["java", "-cp", os.environ["R8_JAR"], "com.android.tools.r8.D8"]
        commands.append([*d8, "--output", theirs])
    for command in commands:
        subprocess.run([*command, *map(str, flags), *JOBS[job]], check=True, capture_output=True)

    (our_size, our_names), (their_size, their_names) = describe(ours), describe(theirs)
    print(f"{name}: {our_size / their_size:.3f} of D8's {their_size:,} bytes, "
          f"{len(our_names & their_names)} references in common")
    for who, names in (("dexlab", our_names - their_names), ("D8", their_names - our_names)):
        for reference in sorted(names):
            print(f"  only {who}: {reference}")


def main() -> None:
    built = Path(__file__).resolve().parent.parent / "build/release/bin/dexlab-d8"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configurations", nargs="+", type=Path)
    parser.add_argument("--compiler", type=Path, default=built)
    parser.add_argument("--api", nargs="+", type=int, default=[21, 24])
    parser.add_argument("--job", nargs="+", choices=list(JOBS), default=list(JOBS))
    parser.add_argument("--keep", type=Path, help="a folder for the outputs; D8's are used again")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for job, configuration, api in itertools.product(args.job, args.configurations, args.api):
            compare(job, configuration, api, args.compiler, args.keep or Path(scratch))


if __name__ == "__main__":
    main()
