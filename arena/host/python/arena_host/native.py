"""The Python side of bridge.cpp."""

import ctypes
import os
from array import array
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_int32, c_size_t, c_uint32, c_uint64, c_void_p

Wire = tuple[list[int], list[str]]  # the numbers and the texts of a message


def split_texts(packed: bytes) -> list[str]:
    return packed.decode(errors="surrogateescape").split("\0")[:-1]


def join_texts(texts: list[str]) -> bytes:
    return "".join([text.replace("\0", "?") + "\0" for text in texts]).encode(errors="surrogateescape")


class Message(ctypes.Structure):
    _fields_ = [
        ("numbers", POINTER(c_int32)),
        ("texts", c_void_p),
        ("number_count", c_uint32),
        ("texts_size", c_uint32),
    ]

    def read(self) -> Wire:
        texts = split_texts(ctypes.string_at(self.texts, self.texts_size)) if self.texts_size else []
        return self.numbers[: self.number_count], texts


class Outgoing(ctypes.Structure):
    """A Message that is written rather than read."""

    _fields_ = [("numbers", c_char_p), ("texts", c_char_p), ("number_count", c_uint32), ("texts_size", c_uint32)]

    def write(self, numbers: list[int], texts: list[str]) -> None:
        self.numbers = array("i", numbers).tobytes()
        self.number_count = len(numbers)
        self.texts = packed = join_texts(texts)
        self.texts_size = len(packed)


class Mailbox:
    BYTES = 60 * 1024  # for the numbers, and again for the texts

    def __init__(self) -> None:
        memory = ctypes.create_string_buffer(8 + 2 * self.BYTES)
        view = memoryview(memory).cast("B")
        self.address = ctypes.addressof(memory)
        self.sizes = view[:8].cast("I")
        self.numbers = view[8: 8 + self.BYTES].cast("i")
        self.texts = view[8 + self.BYTES:]

    def read(self) -> Wire:
        sizes = self.sizes
        return self.numbers[: sizes[0]].tolist(), split_texts(bytes(self.texts[: sizes[1]])) if sizes[1] else []

    def write(self, numbers: list[int], texts: list[str]) -> bool:
        """False if they do not fit."""
        packed = join_texts(texts) if texts else b""
        if 4 * len(numbers) + len(packed) > self.BYTES:
            return False
        self.numbers[: len(numbers)] = array("i", numbers)
        self.texts[: len(packed)] = packed
        self.sizes[0], self.sizes[1] = len(numbers), len(packed)
        return True


Load = CFUNCTYPE(None, c_char_p, c_int)
Step = CFUNCTYPE(None, c_int32)


class Hooks(ctypes.Structure):
    _fields_ = [
        ("load", Load),
        ("step", Step),
        ("game", c_char_p),
        ("seed", c_uint64),
        ("mailbox", c_void_p),
    ]


class GameDescriptor(ctypes.Structure):
    _fields_ = [
        ("abi_version", c_uint32),
        ("name", c_char_p),
        ("types", c_char_p),
        ("find", CFUNCTYPE(c_void_p, c_char_p)),
    ]


# PyDLL keeps the interpreter's lock, which no other thread could want.
library = ctypes.PyDLL(os.path.join(os.path.dirname(__file__), "../../arena-python.so"))
library.arena_python_print.argtypes = [c_char_p, c_size_t]
library.arena_python_ask.argtypes = [c_void_p, c_void_p, c_void_p]
library.arena_nanoseconds_left.restype = ctypes.c_int64
library.arena_game_nanoseconds_left.restype = ctypes.c_int64
