"""Writes class files byte by byte, so that tests can make what no Java compiler would."""

import struct

PUBLIC, PRIVATE, STATIC, INTERFACE, ABSTRACT = 0x1, 0x2, 0x8, 0x200, 0x400
NOP, ACONST_NULL, ILOAD_0, ALOAD_0, POP, RETURN = (bytes([op]) for op in (0, 1, 26, 42, 87, 177))
LDC, LDC_W, IFEQ, GOTO, JSR, GETSTATIC, INVOKESPECIAL, INVOKESTATIC = 18, 19, 153, 167, 168, 178, 183, 184


def u2(*numbers: int) -> bytes:
    return b"".join((number & 0xFFFF).to_bytes(2, "big") for number in numbers)


def op(opcode: int, operand: int) -> bytes:
    return bytes([opcode]) + u2(operand)


def counted(items: list[bytes]) -> bytes:
    return u2(len(items)) + b"".join(items)


class ClassFile:
    def __init__(self, name, superclass="java/lang/Object", interfaces=(), access=PUBLIC, version=52):
        self.pool: dict[bytes, int] = {}
        self.fields: list[bytes] = []
        self.methods: list[bytes] = []
        self.attributes: list[bytes] = []
        self.name, self.version = name, version
        self.header = u2(access, self.type(name), self.type(superclass))
        self.header += counted([u2(self.type(interface)) for interface in interfaces])

    def constant(self, tag: int, content: bytes) -> int:
        return self.pool.setdefault(bytes([tag]) + content, len(self.pool) + 1)

    def utf8(self, text: str) -> int:
        return self.constant(1, u2(len(text.encode())) + text.encode())

    def type(self, name: str) -> int:
        return self.constant(7, u2(self.utf8(name)))

    def name_and_type(self, name: str, descriptor: str) -> int:
        return self.constant(12, u2(self.utf8(name), self.utf8(descriptor)))

    def member(self, holder: str, name: str, descriptor: str) -> int:
        tag = 10 if descriptor.startswith("(") else 9
        return self.constant(tag, u2(self.type(holder), self.name_and_type(name, descriptor)))

    def load_string(self, text: str) -> bytes:
        return op(LDC_W, self.constant(8, u2(self.utf8(text))))

    def attribute(self, name: str, content: bytes) -> bytes:
        return u2(self.utf8(name)) + struct.pack(">I", len(content)) + content

    def field(self, name: str, descriptor: str = "I") -> "ClassFile":
        self.fields.append(u2(PUBLIC | STATIC, self.utf8(name), self.utf8(descriptor), 0))
        return self

    def method(self, name, descriptor="()V", code=RETURN, access=PUBLIC | STATIC, *, max_locals=4,
               handlers=(), lines=(), variables=()) -> "ClassFile":
        """Each handler is (start, end, address, class), each line (address, number), and each
        variable (name, descriptor), for the whole method. Abstract methods have None for code."""
        attributes = []
        if code is not None:
            table = counted([u2(*row[:3], self.type(row[3])) for row in handlers])
            scopes = [u2(0, len(code), self.utf8(variable), self.utf8(kind), slot)
                      for slot, (variable, kind) in enumerate(variables)]
            debug = [self.attribute("LineNumberTable", counted([u2(*row) for row in lines])),
                     self.attribute("LocalVariableTable", counted(scopes))]
            body = u2(8, max_locals) + struct.pack(">I", len(code)) + code + table + counted(debug)
            attributes.append(self.attribute("Code", body))
        self.methods.append(u2(access, self.utf8(name), self.utf8(descriptor)) + counted(attributes))
        return self

    def annotate(self, value: bytes) -> "ClassFile":
        """Adds @Note(value), given as an element_value."""
        annotation = u2(1, self.utf8("LNote;"), 1, self.utf8("value")) + value
        self.attributes.append(self.attribute("RuntimeVisibleAnnotations", annotation))
        return self

    def __bytes__(self) -> bytes:
        pool = u2(len(self.pool) + 1) + b"".join(self.pool)
        tables = (counted(table) for table in (self.fields, self.methods, self.attributes))
        return b"\xca\xfe\xba\xbe" + u2(0, self.version) + pool + self.header + b"".join(tables)
