"""Reads and patches DEX, with no help from the code under test."""

import struct
import zlib

STRINGS, TYPES, PROTOS, FIELDS, METHODS, CLASSES = range(0x38, 0x68, 8)
MAP_OFFSET = 0x34
CODE, DEBUG_INFO = 0x2001, 0x2003


def uleb128(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + uleb128(number >> 7)


class Dex:
    """A file, or the section of a container that begins at `start`."""

    def __init__(self, content: bytes, start: int = 0):
        self.content, self.start = bytearray(content), start
        self.version = int(content[start + 4 : start + 7])

    def __bytes__(self) -> bytes:
        return bytes(self.content)

    def u32(self, offset: int) -> int:
        return struct.unpack_from("<I", self.content, offset)[0]

    def count(self, table: int) -> int:
        return self.u32(self.start + table)

    def offset(self, table: int) -> int:
        return self.u32(self.start + table + 4)

    def sections(self) -> list["Dex"]:
        end = self.start + self.u32(self.start + 0x20)
        return [self, *(Dex(self.content, end).sections() if end < len(self.content) else [])]

    def string(self, index: int) -> str:
        at = self.u32(self.offset(STRINGS) + 4 * index)
        while self.content[at] >= 0x80:
            at += 1
        return self.content[at + 1 : self.content.index(0, at + 1)].decode(errors="replace")

    def strings(self) -> list[str]:
        return [self.string(i) for i in range(self.count(STRINGS))]

    def classes(self) -> list[str]:
        """As "a/b/C", in the file's order."""
        types = (self.u32(self.offset(CLASSES) + 32 * i) for i in range(self.count(CLASSES)))
        return [self.string(self.u32(self.offset(TYPES) + 4 * index))[1:-1] for index in types]

    def items(self, kind: int) -> tuple[int, int]:
        """The number of items of a kind, and their offset, by the map."""
        at = self.u32(self.start + MAP_OFFSET)
        rows = struct.iter_unpack("<III", self.content[at + 4 : at + 4 + 12 * self.u32(at)])
        return next(((count, offset) for found, count, offset in rows if found == kind), (0, 0))

    def patch(self, offset: int, value: int | bytes) -> "Dex":
        """Overwrites bytes or a 32-bit number, and mends the file size and the checksum."""
        value = struct.pack("<I", value) if isinstance(value, int) else value
        self.content[offset : offset + len(value)] = value
        struct.pack_into("<I", self.content, 0x20, len(self.content))
        struct.pack_into("<I", self.content, 8, zlib.adler32(self.content[12:]))
        return self

    def append(self, item: bytes) -> int:
        """Returns the item's offset."""
        offset = len(self.content) + -len(self.content) % 4
        self.patch(len(self.content), bytes(offset - len(self.content)) + item)
        return offset
