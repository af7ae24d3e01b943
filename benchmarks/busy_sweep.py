#!/usr/bin/env python3
"""Count how often a sweep on a machine that gets busy blames the right commit, and no other.

Each trial sweeps 36 commits of a scratch repository. One of them triples the text that gzip
compresses; the others change a note. A third of the way in, processes that only burn processor
time start, and run until the sweep ends. Needs git and gzip. Exits 1 if a trial goes wrong.
"""

import argparse
import json
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

COMMITS = 36
FIRST_BUSY = COMMITS // 3
TEXT_BYTES = 100_000
SUITE = """\
[benchmark.Gzip]
command = ["gzip", "-c", "input.txt"]
discard_stdout = true

[benchmark.Sleep]
command = ["sleep", "0.02"]
"""


def make_text(size: int) -> str:
    rng = random.Random(1)
    words = ["".join(rng.choices("etaoinshrdlu", k=rng.randint(2, 9))) for _ in range(2000)]
    return " ".join(rng.choices(words, k=size // 3))[:size]


def git(root: Path, *arguments: str) -> str:
    settings = ["-c", "user.name=dexlab", "-c", "user.email=dexlab@example.com"]
    return subprocess.check_output(["git", *settings, *arguments], cwd=root, text=True).strip()


def make_commits(root: Path, guilty: int) -> list[str]:
    git(root, "init", "--quiet", "--initial-branch=main")
    (root / "dexlab.toml").write_text(SUITE)
    hashes = []
    for index in range(COMMITS):
        if index in (0, guilty):
            (root / "input.txt").write_text(make_text(TEXT_BYTES * (3 if index else 1)))
        (root / "note").write_text(str(index))
        git(root, "add", "--all")
        git(root, "commit", "--quiet", f"--message=Commit {index}")
        hashes.append(git(root, "rev-parse", "HEAD"))
    return hashes


def burn(parent: int) -> None:
    # Linux can share the processors out by session, and what dexlab measures has its own.
    os.setsid()
    # Watching the parent ends the load even if that is killed.
    while os.getppid() == parent:
        sum(range(100_000))


@contextmanager
def load(count: int) -> Iterator[None]:
    burners = [multiprocessing.Process(target=burn, args=(os.getpid(),)) for _ in range(count)]
    for burner in burners:
        burner.start()
    try:
        yield
    finally:
        for burner in burners:
            burner.kill()
            burner.join()


def sweep(root: Path, dexlab: Path, burners: int, options: list[str]) -> None:
    with tempfile.TemporaryFile("w+") as log, ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(
                [str(dexlab), "sweep", "main", *options],
                cwd=root, stdout=subprocess.PIPE, stderr=log,
            )
        )
        assert process.stdout is not None
        for measured, _ in enumerate(process.stdout, start=1):
            if measured == FIRST_BUSY:
                stack.enter_context(load(burners))
        if process.wait() != 0:
            log.seek(0)
            sys.exit(f"the sweep failed:\n{log.read()}")


def run_trial(root: Path, guilty: int, args: argparse.Namespace) -> bool:
    hashes = make_commits(root, guilty)
    start = time.monotonic()
    sweep(root, args.dexlab, args.burners, ["--no-confirm"] if args.no_confirm else [])
    changes = json.loads(subprocess.check_output([args.dexlab, "detect", "--json"], cwd=root))
    blamed = sorted({hashes.index(one) for change in changes for one in change["suspects"]})
    is_right = blamed == [guilty] and any(
        (change["series"], change["direction"]) == ("Gzip/wall_time", "regression")
        for change in changes
    )
    print(
        f"{'right' if is_right else 'WRONG'}: commit {guilty} triples the work, "
        f"and {blamed} are blamed ({time.monotonic() - start:.0f} s)",
        flush=True,
    )
    if args.verbose or not is_right:
        subprocess.run([args.dexlab, "detect"], cwd=root, check=True)
    return is_right


def main() -> None:
    built = Path(__file__).resolve().parent.parent / "build/release/bin/dexlab"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dexlab", type=lambda text: Path(text).resolve(), default=built)
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--burners", type=int, default=3 * len(os.sched_getaffinity(0)))
    parser.add_argument("--seed", type=int, default=1, help="chooses each trial's guilty commit")
    parser.add_argument("--no-confirm", action="store_true", help="rely on the control alone")
    parser.add_argument("--verbose", action="store_true", help="print what detect says")
    args = parser.parse_args()
    multiprocessing.set_start_method("fork")
    rng = random.Random(args.seed)
    right = 0
    for _ in range(args.trials):
        with tempfile.TemporaryDirectory() as scratch:
            right += run_trial(Path(scratch), rng.randint(6, COMMITS - 6), args)
    print(f"Only the guilty commit was blamed in {right} of {args.trials} sweeps.")
    sys.exit(0 if right == args.trials else 1)


if __name__ == "__main__":
    main()
