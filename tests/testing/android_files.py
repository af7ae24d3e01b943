"""Small resource tables, manifests and native libraries, in forms that Debian's aapt cannot write.

The layouts are those of androidfw's ResourceTypes.h, aapt2's Resources.proto and the ELF standard.
"""

import struct

ANDROID = "http://schemas.android.com/apk/res/android"
ATTRIBUTE_IDS = {"name": 0x01010003, "exported": 0x01010010, "minSdkVersion": 0x0101020C,
                 "versionCode": 0x0101021B, "versionName": 0x0101021C}
STRING, DECIMAL, BOOLEAN = 0x03, 0x10, 0x12
NONE = 0xFFFFFFFF


def padded(data):
    return data + bytes(-len(data) % 4)


def chunk(kind, header, body):
    size = 8 + len(header)
    return struct.pack("<HHI", kind, size, size + len(body)) + header + body


def pool_string(text, utf8):
    wide = text.encode("utf-16le")
    if not utf8:
        return struct.pack("<H", len(wide) // 2) + wide + b"\0\0"
    lengths = (len(wide) // 2, len(text.encode()))
    start = b"".join(struct.pack(">H", n | 0x8000) if n > 127 else bytes([n]) for n in lengths)
    return start + text.encode() + b"\0"


def string_pool(strings, utf8=True):
    offsets = data = b""
    for text in strings:
        offsets += struct.pack("<I", len(data))
        data += pool_string(text, utf8)
    header = struct.pack("<5I", len(strings), 0, 0x100 if utf8 else 0, 28 + len(offsets), 0)
    return chunk(0x001, header, offsets + padded(data))


def index_in(strings, text):
    if text not in strings:
        strings.append(text)
    return strings.index(text)


def type_chunk(type_id, language, entries, count, slots):
    """`entries` has the bytes of each entry by its index. Equal ones are stored once."""
    data, offsets = b"", {}
    for entry in entries.values():
        if entry not in offsets:
            offsets[entry] = len(data)
            data += entry
    places = [offsets.get(entries.get(i)) for i in range(count)]
    if slots == "sparse":
        count = len(entries)
        index = b"".join(struct.pack("<HH", i, places[i] // 4) for i in sorted(entries))
    elif slots == "short":
        index = b"".join(struct.pack("<H", 0xFFFF if at is None else at // 4) for at in places)
    else:
        index = b"".join(struct.pack("<I", NONE if at is None else at) for at in places)
    index = padded(index)
    flags = {"plain": 0, "sparse": 1, "short": 2}[slots]
    configuration = struct.pack("<I4x2s54x", 64, language.encode())
    header = struct.pack("<BBHII", type_id, flags, 0, count, 84 + len(index)) + configuration
    return chunk(0x201, header, index + data)


def resource_table(resources, utf8=True, slots="plain", compact=False):
    """`resources` is like {"string": {"hello": {"": "Hello", "de": "Hallo"}}}."""
    values, keys, chunks = [], [], b""
    for type_id, names in enumerate(resources.values(), 1):
        chunks += chunk(0x202, struct.pack("<B3xI", type_id, len(names)), bytes(4 * len(names)))
        for language in sorted({language for texts in names.values() for language in texts}):
            entries = {}
            for i, (name, texts) in enumerate(names.items()):
                if language not in texts:
                    continue
                key, value = index_in(keys, name), index_in(values, texts[language])
                entries[i] = (struct.pack("<HHI", key, STRING << 8 | 8, value) if compact else
                              struct.pack("<HHIHBBI", 8, 0, key, 8, 0, STRING, value))
            chunks += type_chunk(type_id, language, entries, len(names), slots)
    types = string_pool(list(resources), utf8=False)
    header = struct.pack("<I256s5I", 0x7F, "app".encode("utf-16le"), 288, 0, 288 + len(types), 0, 0)
    package = chunk(0x200, header, types + string_pool(keys, utf8) + chunks)
    return chunk(0x002, struct.pack("<I", 1), string_pool(values, utf8) + package)


def binary_xml(root, utf8=False, obfuscated=False):
    """An element is (name, attributes, children...)."""
    strings = [" " * (i + 1) if obfuscated else name for i, name in enumerate(ATTRIBUTE_IDS)]

    def attribute(name, value):
        if name in ATTRIBUTE_IDS:
            uri, key = index_in(strings, ANDROID), list(ATTRIBUTE_IDS).index(name)
        else:
            uri, key = NONE, index_in(strings, name)
        kind = {str: STRING, int: DECIMAL, bool: BOOLEAN}[type(value)]
        data = index_in(strings, value) if kind == STRING else value
        return struct.pack("<3IHBBI", uri, key, data if kind == STRING else NONE, 8, 0, kind, data)

    def element(name, attributes, *children):
        line, tag = struct.pack("<II", 1, NONE), struct.pack("<II", NONE, index_in(strings, name))
        start = tag + struct.pack("<6H", 20, 20, len(attributes), 0, 0, 0)
        start += b"".join(attribute(*pair) for pair in attributes.items())
        inside = b"".join(element(*child) for child in children)
        return chunk(0x102, line, start) + inside + chunk(0x103, line, tag)

    body = element(*root)
    ids = chunk(0x180, b"", b"".join(struct.pack("<I", one) for one in ATTRIBUTE_IDS.values()))
    return chunk(0x003, b"", string_pool(strings, utf8) + ids + body)


def manifest(*children, min_sdk=21, **attributes):
    root = {"package": "com.example", **attributes}
    return binary_xml(("manifest", root, ("uses-sdk", {"minSdkVersion": min_sdk}), *children))


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number, *parts):
    """A field of a protocol buffer: one integer, or texts and fields joined."""
    if len(parts) == 1 and isinstance(parts[0], int):
        return varint(number << 3) + varint(parts[0])
    content = b"".join(part.encode() if isinstance(part, str) else part for part in parts)
    return varint(number << 3 | 2) + varint(len(content)) + content


def proto_xml(name, attributes, *children):
    pairs = [field(4, field(2, key), field(3, value)) for key, value in attributes.items()]
    return field(1, field(3, name), *pairs, *(field(5, proto_xml(*child)) for child in children))


def proto_table(resources):
    """As for resource_table(), but a key may also be a density, and a value a path in res/."""
    def value(key, text):
        configuration = field(18 if isinstance(key, int) else 3, key) if key else b""
        item = field(5 if text.startswith("res/") else 2, field(1, text))
        return field(6, field(1, configuration), field(2, field(4, item)))

    def entry(name, values):
        return field(3, field(2, name), *(value(*pair) for pair in values.items()))

    return field(2, *(field(3, field(2, kind), *(entry(*pair) for pair in names.items()))
                      for kind, names in resources.items()))


def elf(sections, bits=64):
    """A library with sections of these sizes, each aligned to 16. One named .bss takes no room."""
    word = "Q" if bits == 64 else "I"
    header = struct.Struct(f"<16sHHI3{word}I6H")
    row = struct.Struct(f"<II4{word}II2{word}")
    names = b"\0" + b"".join(name.encode() + b"\0" for name in [*sections, ".shstrtab"])
    data, table = bytes(header.size), bytes(row.size)
    for name, size in {**sections, ".shstrtab": len(names)}.items():
        data += bytes(-len(data) % 16)
        kind = {".bss": 8, ".shstrtab": 3}.get(name, 1)
        place = names.index(b"\0" + name.encode() + b"\0") + 1
        table += row.pack(place, kind, 0, 0, len(data), size, 0, 0, 16, 0)
        data += {".bss": b"", ".shstrtab": names}.get(name, b"\xc3" * size)
    count = len(sections) + 2
    start = header.pack(b"\x7fELF" + bytes([bits // 32, 1, 1]), 3, 183, 1, 0, 0, len(data), 0,
                        header.size, 0, 0, row.size, count, count - 1)
    return start + data[header.size:] + table
