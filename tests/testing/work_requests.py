"""Bazel's worker protocol, from Bazel's side. Messages are dictionaries with the keys of JSON."""

import io
import json


def varint(number: int) -> bytes:
    number &= (1 << 64) - 1
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def delimited(content: bytes) -> bytes:
    return varint(len(content)) + content


def field(number: int, value) -> bytes:
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + delimited(value.encode() if isinstance(value, str) else value)


def as_protobuf(request: dict) -> bytes:
    fields = [field(1, argument) for argument in request.get("arguments", [])]
    for file in request.get("inputs", []):
        fields.append(field(2, field(1, file["path"]) + field(2, file["digest"])))
    for number, key in enumerate(("requestId", "cancel", "verbosity", "sandboxDir"), 3):
        if key in request:
            fields.append(field(number, request[key]))
    return delimited(b"".join(fields))


def as_json(request: dict) -> bytes:
    return json.dumps(request).encode() + b"\n"


def read_varint(stream) -> int:
    (byte,) = stream.read(1)
    return byte if byte < 128 else byte & 127 | read_varint(stream) << 7


def read_protobuf(stream) -> dict:
    size = read_varint(stream)
    message = io.BytesIO(stream.read(size))
    response = {"exitCode": 0, "output": "", "requestId": 0}
    while message.tell() < size:
        key = ("exitCode", "output", "requestId", "wasCancelled")[(read_varint(message) >> 3) - 1]
        value = read_varint(message)
        response[key] = message.read(value).decode() if key == "output" else value
    return response


def read_json(stream) -> dict:
    return json.loads(stream.readline())
