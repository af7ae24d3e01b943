#!/usr/bin/env python3
"""Count how often `dexlab check` is right about a real program.

The program is gzip, on text that takes it about 10 ms. Each trial measures three commits of a
scratch repository: one that changes nothing, one that gives gzip 10% more work, and one that
adds 1% to the DEX file beside it. Needs git, gzip and smali, and an otherwise idle machine.
"""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

TEXT_BYTES = 160_000
CLASSES = 200
SUITE = """\
iterations = 10

[benchmark.Gzip]
command = ["gzip", "-c", "input.txt"]
discard_stdout = true
outputs = ["classes.dex"]
"""


def make_text(size: int) -> bytes:
    rng = random.Random(1)
    words = ["".join(rng.choices("etaoinshrdlu", k=rng.randint(2, 9))) for _ in range(2000)]
    return " ".join(rng.choices(words, k=size // 3)).encode()[:size]


def make_dex(folder: Path, classes: int) -> bytes:
    folder.mkdir()
    for n in range(classes):
        (folder / f"C{n}.smali").write_text(
            f".class public Lapp/C{n};\n.super Ljava/lang/Object;\n"
            f'.field static final NAME:Ljava/lang/String; = "{n:0200}"\n'
        )
    subprocess.run(["smali", "assemble", "-o", folder / "classes.dex", folder], check=True)
    return (folder / "classes.dex").read_bytes()


class Project:
    def __init__(self, root: Path, dexlab: Path) -> None:
        self.root, self.dexlab = root, dexlab
        root.mkdir()
        self.git("init", "--initial-branch=main")

    def git(self, *arguments: str) -> None:
        settings = ["-c", "user.name=dexlab", "-c", "user.email=dexlab@example.com"]
        subprocess.run(["git", *settings, *arguments], cwd=self.root, check=True, capture_output=True)

    def commit_and_run(self, files: dict[str, bytes]) -> None:
        for name, content in files.items():
            (self.root / name).write_bytes(content)
        self.git("add", "--", *files)
        self.git("commit", "--allow-empty", "--message=Trial")
        subprocess.run([self.dexlab, "run"], cwd=self.root, check=True, capture_output=True)

    def check(self, *options: str) -> tuple[bool, dict[str, Any]]:
        """Whether the gate passed, and its finding for each metric."""
        done = subprocess.run(
            [self.dexlab, "check", "--json", *options], cwd=self.root, stdout=subprocess.PIPE
        )
        if done.returncode > 1:
            raise SystemExit(done.returncode)
        return done.returncode == 0, {f["metric"]: f for f in json.loads(done.stdout)["findings"]}


def run_trials(scratch: Path, dexlab: Path, trials: int, history: int) -> None:
    dex, bigger_dex = make_dex(scratch / "a", CLASSES), make_dex(scratch / "b", CLASSES * 101 // 100)
    project = Project(scratch / "project", dexlab)
    base = {"dexlab.toml": SUITE.encode(), "input.txt": make_text(TEXT_BYTES), "classes.dex": dex}
    changes = {
        "unchanged": base,
        # Starting the process takes a tenth of the time, and no longer with more text.
        "slower": {"input.txt": make_text(TEXT_BYTES * 111 // 100)},
        "bigger": {"classes.dex": bigger_dex},
    }
    for _ in range(history):
        project.commit_and_run(base)

    right: Counter[str] = Counter()
    timings: dict[str, list[Any]] = {"unchanged": [], "slower": []}
    for _ in range(trials):
        for case, files in changes.items():
            if case != "unchanged":
                project.git("switch", "--force-create", case, "main")
            project.commit_and_run(files)
            for options in [()] if case == "bigger" else [(), ("--no-measure",)]:
                passed, findings = project.check(*options)
                found = case != "bigger" or findings["dex_size"]["verdict"] == "regressed"
                name = " ".join([f"{case}: check", *options])
                right[name] += found and passed == (case == "unchanged")
                if case in timings and not options:
                    timings[case].append(findings["wall_time"])
            project.git("switch", "main")

    for name, count in right.items():
        print(f"{name:30} right in {count} of {trials}")
    for case, judged in timings.items():
        before, percent, rounds = (
            statistics.median(f[key] for f in judged) for key in ("before", "percent", "rounds")
        )
        print(f"{case}: {before / 1e6:.1f} ms {percent:+.1f}% in {rounds:g} rounds (medians)")
    print(f"bigger: {len(dex)} bytes {100 * (len(bigger_dex) / len(dex) - 1):+.2f}%")


def main() -> None:
    built = Path(__file__).resolve().parent.parent / "build/release/bin/dexlab"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dexlab", type=Path, default=built)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--history", type=int, default=20, help="commits measured beforehand")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        run_trials(Path(scratch), args.dexlab.resolve(), args.trials, args.history)


if __name__ == "__main__":
    main()
