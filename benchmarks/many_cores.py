#!/usr/bin/env python3
"""Project the speed-up of a compilation on many cores, from its traces on one.

    many_cores.py [--cores N] [--rounds N] [--serial] COMPILER ARGUMENT...

The compilers divide their work in the same way for any number of threads, so a trace on one thread
shows every task that more could share. From it come the total work, and the critical path: the
time with a core for each task. The speed-up is at most the smaller of the cores and work over path.
Any schedule that leaves no core idle while a task waits gives at least Brent's bound.

It is a projection. It leaves out what cores cost each other in memory traffic and waiting, and also
that more threads write more DEX files at once.
Needs an otherwise idle machine.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(slots=True)
class Phase:
    title: str
    #: In microseconds, without the time of the phases in it.
    own: float
    inner: list["Phase"] = field(default_factory=list)

    @property
    def is_loop(self) -> bool:
        return bool(self.inner) and self.inner[0].title == "Task"


def read_trace(path: Path) -> list[Phase]:
    """Every phase, in order of starting. On one thread they nest by time, whatever their tracks."""
    slices = [event for event in json.loads(path.read_text())["traceEvents"] if event["ph"] == "X"]
    slices.sort(key=lambda event: (event["ts"], -event["dur"]))
    phases: list[Phase] = []
    open_phases: list[tuple[float, Phase]] = []
    for event in slices:
        while open_phases and open_phases[-1][0] <= event["ts"] + event["dur"] / 2:
            open_phases.pop()
        phases.append(Phase(event["name"], event["dur"]))
        if open_phases:
            open_phases[-1][1].inner.append(phases[-1])
            open_phases[-1][1].own -= event["dur"]
        open_phases.append((event["ts"] + event["dur"], phases[-1]))
    return phases


def run(command: list[str]) -> tuple[float, str]:
    start = time.perf_counter()
    try:
        done = subprocess.run(command, capture_output=True, text=True)
    except OSError as error:
        raise SystemExit(f"cannot run {command[0]} as a compiler: {error.strerror}") from None
    if done.returncode != 0:
        raise SystemExit(done.stderr.rstrip() or f"the compiler gave status {done.returncode}")
    return 1e6 * (time.perf_counter() - start), done.stdout


def measure(command: list[str], rounds: int) -> tuple[Phase, float]:
    """The tree of phases, and the time that the process takes to start and to end."""
    command = [*command, "--thread-count", "1"]
    phases: list[Phase] = []
    untraced = outside = float("inf")
    with tempfile.TemporaryDirectory() as scratch:
        trace = Path(scratch, "trace.json")
        for _ in range(rounds):
            untraced = min(untraced, run(command)[0])
            whole, report = run([*command, "--print-times"])
            root = re.search(r"^Recorded timings:\n.*: (\d+)ms", report, re.MULTILINE)
            if root is None:
                raise SystemExit("nothing was compiled; give dexlab-d8 or dexlab-r8, and inputs")
            outside = min(outside, whole - 1000 * int(root[1]))
            run([*command, "--trace", str(trace)])
            # One interruption would otherwise make its task the critical one.
            again = read_trace(trace)
            if phases and [phase.title for phase in phases] != [phase.title for phase in again]:
                raise SystemExit("two runs went through different phases")
            for phase, other in zip(phases, again):
                phase.own = min(phase.own, other.own)
            phases = phases or again

    # Recording slows the many short phases of parallel tasks, which would flatter the result.
    overhead = max(0.0, sum(phase.own for phase in phases) + outside - untraced) / len(phases)
    for phase in phases:
        phase.own = max(0.0, phase.own - overhead)
    return phases[0], outside


def work_of(phase: Phase) -> float:
    return phase.own + sum(map(work_of, phase.inner))


def critical_path(phase: Phase, name: str = "") -> dict[str, float]:
    """Its time in each of the phases that it passes through."""
    if phase.title != "Task":
        name = phase.title if not name else f"{name} > {phase.title}"
    paths = [critical_path(inner, name) for inner in phase.inner]
    if phase.is_loop:
        # What a loop takes between its tasks is shared too.
        return {name: 0} | max(paths, key=lambda path: sum(path.values()))
    total: dict[str, float] = defaultdict(float, {name: phase.own})
    for path in paths:
        for place, length in path.items():
            total[place] += length
    return total


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cores", type=int, default=16, help="to project for; 16 by default")
    parser.add_argument(
        "--rounds", type=int, default=5, help="5 by default; each phase's shortest time counts"
    )
    parser.add_argument("--serial", action="store_true", help="list what the path is made of")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    command = options.command[1:] if options.command[:1] == ["--"] else options.command
    if not command:
        parser.error("give a compiler and its arguments")
    if min(options.cores, options.rounds) < 1:
        parser.error("--cores and --rounds must be 1 or more")
    for flag in {"--thread-count", "--print-times", "--trace"}.intersection(command):
        parser.error(f"leave out {flag}, which this script passes itself")

    root, outside = measure(command, options.rounds)
    root.title = ""
    parts = critical_path(root) | {"Starting and ending the process": outside}
    work, path, cores = work_of(root) + outside, sum(parts.values()), options.cores
    print(f"work {work / 1000:.1f} ms, critical path {path / 1000:.1f} ms")
    least, most = work / ((work - path) / cores + path), min(cores, work / path)
    print(f"speed-up on {cores} cores: at most {most:.1f}, at least {least:.1f}")
    for name, length in sorted(parts.items(), key=lambda part: -part[1]):
        if options.serial and length >= path / 100:
            print(f"{length / 1000:9.2f} ms  {name or 'Between the passes'}")


if __name__ == "__main__":
    main()
