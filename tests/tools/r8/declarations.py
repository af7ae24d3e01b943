"""Reads what class files declare, under the names that keep rules use."""

import io
import re
import zipfile
from dataclasses import dataclass

PRIMITIVES = dict(zip("VZBCSIJFD", "void boolean byte char short int long float double".split()))
CONSTANT_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 17: 4, 18: 4}


@dataclass
class Member:
    access: int
    name: str
    type: str
    parameters: list[str] | None
    annotations: list[str]


@dataclass
class Class:
    access: int
    name: str
    supertypes: list[str]
    members: list[Member]
    annotations: list[str]
    texts: list[str]


def types_in(descriptor):
    return [(PRIMITIVES.get(element) or element[1:-1].replace("/", ".")) + "[]" * len(brackets)
            for brackets, element in re.findall(r"(\[*)(L[^;]+;|[A-Z])", descriptor)]


def read_class(content):
    file = io.BytesIO(content[8:])

    def number(size=2):
        return int.from_bytes(file.read(size), "big")

    pool = [None]
    count = number()
    while len(pool) < count:
        tag = number(1)
        if tag == 1:
            pool.append(file.read(number()).decode(errors="replace"))
        else:
            pool += [number(CONSTANT_SIZES.get(tag, 2))] * (2 if tag in (5, 6) else 1)

    def class_name():
        index = number()
        return pool[pool[index]].replace("/", ".") if index else "java.lang.Object"

    def annotations():
        """Only the first of each attribute."""
        found = []
        for _ in range(number()):
            name, body = pool[number()], file.read(number(4))
            if re.fullmatch("Runtime(V|Inv)isibleAnnotations", name):
                found += types_in(pool[int.from_bytes(body[2:4], "big")])
        return found

    def member():
        access, name, descriptor = number(), pool[number()], pool[number()]
        *parameters, result = types_in(descriptor)
        return Member(access, name, result, parameters if descriptor[0] == "(" else None,
                      annotations())

    access, name = number(), class_name()
    supertypes = [class_name()] + [class_name() for _ in range(number())]
    members = [member() for _ in range(2) for _ in range(number())]
    return Class(access, name, supertypes, members, annotations(),
                 [item for item in pool if isinstance(item, str)])


def classes_in(jar):
    with zipfile.ZipFile(jar) as archive:
        return [read_class(archive.read(name)) for name in sorted(archive.namelist())
                if name.endswith(".class") and not name.endswith("-info.class")]
