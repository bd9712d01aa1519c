"""The Python side of bridge.cpp."""

import ctypes
import os
from array import array
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_int32, c_size_t, c_uint32, c_uint64, c_void_p

Wire = tuple[list[int], list[str]]  # the numbers and the texts of a message


class Message(ctypes.Structure):
    _fields_ = [
        ("numbers", POINTER(c_int32)),
        ("texts", c_void_p),
        ("number_count", c_uint32),
        ("texts_size", c_uint32),
    ]

    def read(self) -> Wire:
        texts = ctypes.string_at(self.texts, self.texts_size).split(b"\0")[:-1] if self.texts_size else []
        return self.numbers[: self.number_count], [text.decode(errors="surrogateescape") for text in texts]


class Outgoing(ctypes.Structure):
    """A Message that is written rather than read."""

    _fields_ = [("numbers", c_char_p), ("texts", c_char_p), ("number_count", c_uint32), ("texts_size", c_uint32)]

    def write(self, numbers: list[int], texts: list[str]) -> None:
        self.numbers = array("i", numbers).tobytes()
        self.number_count = len(numbers)
        joined = "\0".join(text.replace("\0", "?") for text in texts) + "\0" if texts else ""
        self.texts = packed = joined.encode(errors="surrogateescape")
        self.texts_size = len(packed)


Load = CFUNCTYPE(None, c_char_p, c_int)
Step = CFUNCTYPE(None, c_int32)


class Hooks(ctypes.Structure):
    _fields_ = [
        ("load", Load),
        ("step", Step),
        ("game", c_char_p),
        ("seed", c_uint64),
        ("given", Message),
        ("answer", Outgoing),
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
