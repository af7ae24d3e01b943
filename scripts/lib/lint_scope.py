"""Prints those of the given Python and Java files that are not exempt from the linters.

Usage: lint_scope.py EXEMPT_LIST FILE... <EVERY_FILE
Standard input and output are lists of paths, each ended by a NUL.
"""

import sys
from collections.abc import Iterable
from pathlib import Path, PurePath


def _likeness(old: PurePath, new: PurePath) -> tuple[int, int]:
    """How many names the paths end in alike, then how many they share anywhere."""
    pairs = list(zip(reversed(old.parts), reversed(new.parts)))
    ending = next((i for i, (a, b) in enumerate(pairs) if a != b), len(pairs))
    return ending, len(set(old.parts) & set(new.parts))


def exempt_files(listed: Iterable[PurePath], present: set[PurePath]) -> set[PurePath]:
    """A listed file that is gone passes its exemption to the most alike file of the same name."""
    exempt = present.intersection(listed)
    gone = set(listed) - present
    moves = [(old, new) for old in gone for new in present - exempt if old.name == new.name]
    for old, new in sorted(moves, key=lambda move: (_likeness(*move), move), reverse=True):
        if old in gone and new not in exempt:
            gone.remove(old)
            exempt.add(new)
    return exempt


def main() -> None:
    lines = Path(sys.argv[1]).read_text().splitlines()
    listed = [PurePath(line) for line in lines if not line.startswith("#")]
    present = {PurePath(name) for name in sys.stdin.read().split("\0") if Path(name).is_file()}
    exempt = exempt_files(listed, present)
    sys.stdout.writelines(f"{name}\0" for name in sys.argv[2:] if PurePath(name) not in exempt)


if __name__ == "__main__":
    main()
