"""Tells what a program's environment lacks from what its compiler got wrong.

The verifier reports both as soft findings. A finding is accounted for if all that it misses is a
class, or a member of a class, that the input names and does not define.
"""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from . import backports
from .process import Failure, excerpt

_CLASS = re.compile(r"(?:Unresolved [\w ]*Reference|ClassNotFoundException): ([\w.$-]+)")
_MEMBER = re.compile(
    r"couldn't find method ([\w.$-]+)\.([\w$<>-]+) |unable to resolve \w+ field \d+ \((\S+)\) in L(\S+);"
)
_FIELD_PUT = re.compile(r"could not check field put for final field modify of L(\S+);\.")
# A merged type has a bar inside it too.
_BETWEEN_MESSAGES = re.compile(r" \| (?!Unresolved)")
# kotlin-compiler calls this, but bundles a version of the class that does not have it.
_ABSENT_FROM_INPUT = {"org.fusesource.jansi.internal.Kernel32.getLastErrorMessage"}
_PLATFORM = ("java.", "javax.", "android.")


class _Inputs:
    def __init__(self, jars: Sequence[Path]) -> None:
        classes = {}
        for jar in jars:
            with zipfile.ZipFile(jar) as archive:
                for name in archive.namelist():
                    if name.endswith(".class"):
                        classes[name.removesuffix(".class").replace("/", ".")] = archive.read(name)
        self._defined = set(classes)
        self._bytes = b"".join(classes.values())
        self._foreign: dict[str, bool] = {}

    def is_foreign(self, name: str) -> bool:
        if name not in self._foreign:
            named = name.startswith(_PLATFORM) or name.replace(".", "/").encode() in self._bytes
            self._foreign[name] = named and name not in self._defined
        return self._foreign[name]


def _missing(message: str, inputs: _Inputs, unlinked: set[str]) -> set[str] | None:
    """What one message blames, or None if the compiler is at fault."""
    if member := _MEMBER.search(message):
        owner, name = member[1] or member[4].replace("/", "."), member[2] or member[3]
        backported = any((b.owner, b.name) == (owner, name) for b in backports.declared())
        if owner in unlinked:
            return set()
        lacking = f"{owner}.{name}"
        is_absent = inputs.is_foreign(owner) or lacking in _ABSENT_FROM_INPUT
        return {lacking} if is_absent and not backported else None
    if caller := re.search(r"unknown super class in invoke-super from \S+ ([\w.$-]+)\.", message):
        return set() if caller[1] in unlinked else None
    if re.search(r"Also unlocking \d+$", message):
        return set()  # A note on a second name for a lock; an unbalanced one is a REJECT.
    if message.endswith("Unresolved catch handler"):
        return set()  # ART does not say which; a compiler adds handlers only of core types.
    blamed = _CLASS.findall(message) or _FIELD_PUT.findall(message)
    classes = {name.replace("/", ".") for name in blamed}
    causes = classes - unlinked
    return causes if classes and all(map(inputs.is_foreign, causes)) else None


def account(findings: Sequence[str], jars: Sequence[Path]) -> set[str]:
    """The classes and members that are lacking."""
    unlinked = set(re.findall(r"^SOFT \[no-superclass\] (\S+):", "\n".join(findings), re.M))
    inputs = _Inputs(jars if findings else [])
    lacking: set[str] = set()
    faults = []
    for finding in findings:
        for message in _BETWEEN_MESSAGES.split(finding):
            missing = None if finding.startswith("REJECT") else _missing(message, inputs, unlinked)
            if missing is None:
                faults.append(message)
            else:
                lacking |= missing
    if faults:
        raise Failure(
            f"ART's verifier objects {len(faults)} times\n" + excerpt("\n".join(faults), 6)
        )
    return lacking
