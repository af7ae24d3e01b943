#!/usr/bin/env python3
"""Time methods of about 60 KB against the same code in methods an eighth as large.

A compiler whose time is linear in a method's size gives a ratio of 1, and a quadratic one 8.
Needs javac, and an otherwise idle machine.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

PARTS = 8
COPIES = 4
ROUNDS = 21


def lines(pattern: str, count: int) -> str:
    return "".join(pattern.replace("#", str(n)) + "\n" for n in range(count))


def live_across(pattern: str, count: int) -> str:
    return lines("int v# = f(x);", count) + lines(pattern, count) + lines("x += v#;", count)


# Each gives a method's body for a number of statements, and the number that makes about 60 KB.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "branches": (lambda n: lines("if (x > #) x = f(x);", n), 5000),
    "loops": (lambda n: lines("while (x > #) x = f(x);", n), 4000),
    "switch": (lambda n: "switch (x) {" + lines("case #: x = f(#); break;", n) + "}", 4000),
    "handlers": (lambda n: lines("try { x = f(x); } catch (Error e) { x = #; }", n), 4600),
    "live locals": (lambda n: live_across("", n), 4000),
    "live locals, branches": (lambda n: live_across("if (x > #) v# = f(x);", n), 2000),
    "live locals, handlers": (
        lambda n: live_across("try { v# = f(x); } catch (Error e) { x++; }", n),
        1700,
    ),
}


def write_class(folder: Path, body: str, methods: int) -> Path:
    folder.mkdir()
    source = folder / "Large.java"
    members = "".join(f"static int m{n}(int x) {{\n{body}return x; }}\n" for n in range(methods))
    source.write_text(f"class Large {{ static native int f(int x);\n{members}}}\n")
    subprocess.run(["javac", "-g", source], check=True)
    return source.with_suffix(".class")


def seconds(compiler: Path, mode: str, file: Path) -> float:
    start = time.perf_counter()
    subprocess.run([compiler, mode, "--min-api", "21", "--output", file.parent, file], check=True)
    return time.perf_counter() - start


def main() -> None:
    built = Path(__file__).resolve().parent.parent / "build/release/bin/dexlab-d8"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", type=Path, default=built)
    compiler = parser.parse_args().compiler
    for name, (body, count) in SHAPES.items():
        with tempfile.TemporaryDirectory() as scratch:
            small = write_class(Path(scratch, "small"), body(count // PARTS), COPIES * PARTS)
            large = write_class(Path(scratch, "large"), body(count), COPIES)
            for mode in ("--release", "--debug"):
                rounds = [[seconds(compiler, mode, f) for f in (small, large)] for _ in range(ROUNDS)]
                in_parts, whole = map(min, zip(*rounds))
                each = 1000 * whole / COPIES
                print(f"{name:22} {mode:9} {each:7.1f} ms a method, ratio {whole / in_parts:.1f}")


if __name__ == "__main__":
    main()
