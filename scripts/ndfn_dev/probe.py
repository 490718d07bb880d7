"""Times the library and its peers on arrays in this process, by the CPU time of this thread."""

import ctypes
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ndfn_dev.command import PROGRAM, Array, Function

# A timed call takes about this long, unless that needs more elements than a core's cache holds.
CALL_SECONDS = 1e-3
FEWEST_ELEMENTS, MOST_ELEMENTS = 1 << 6, 1 << 17
# A call that is this long is not repeated.
SLOW_SECONDS = 20e-3
ROUNDS = 3

# Takes arguments, and returns the seconds that it took on them.
Timed = Callable[[Sequence[Array]], float]


class CArray(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("type", ctypes.c_char),
        ("data", ctypes.c_void_p),
        ("length", ctypes.c_int64),
    )


class Applied(NamedTuple):
    values: Array
    seconds: float
    careful: int


@cache
def library() -> ctypes.CDLL:
    path = PROGRAM.parent / "probe.so"
    if not path.exists():
        raise SystemExit(f"there is no {path}; run: cmake --build {path.parent} --target probe")
    loaded = ctypes.CDLL(str(path))
    loaded.timed_apply.restype = ctypes.c_double
    return loaded


def apply(text: str, operands: Mapping[str, Array], dtype: str, variable: str = "") -> Applied:
    """A formula on flat arrays and on numbers, which are float64 arrays without an axis."""
    values = np.ones(max(array.size for array in operands.values()), dtype)
    arrays = [
        CArray(name.encode(), a.dtype.char.encode(), a.ctypes.data, a.size if a.ndim else 0)
        for name, a in [*operands.items(), ("", values)]
    ]
    careful = ctypes.c_int64()
    seconds = library().timed_apply(
        text.encode(),
        variable.encode(),
        (CArray * len(arrays))(*arrays),
        ctypes.c_size_t(len(arrays)),
        ctypes.byref(careful),
    )
    if seconds < 0:
        raise SystemExit(f"{text} failed")
    return Applied(values, seconds, careful.value)


def call(function: Function, arguments: Sequence[Array], dtype: str, variable: str = "") -> Applied:
    names = [argument.name for argument in function.arguments]
    operands = dict(zip(names, arguments, strict=True))
    return apply(f"{function.name}({', '.join(names)})", operands, dtype, variable)


def timed_function(function: Function, dtype: str, variable: str = "") -> Timed:
    return lambda arguments: call(function, arguments, dtype, variable).seconds


def timed_peer(peer: Callable[..., Any]) -> Timed:
    def timed(arguments: Sequence[Array]) -> float:
        start = time.thread_time()
        peer(*arguments)
        return time.thread_time() - start

    return timed


@cache
def draws(size: int) -> Array:
    """Indices in no pattern, so that a branch predictor cannot learn a short sample."""
    return np.random.default_rng(size).integers(size, size=MOST_ELEMENTS)


def nanoseconds(timed: Timed, sample: Sequence[Array]) -> float:
    """The best time for an element, on as many draws from the sample as suit its speed.

    What a call costs whatever its length is taken off, since a real job is far longer.
    """
    indices = draws(max(array.size for array in sample))

    def best_of(rounds: int, count: int) -> float:
        arguments = [array[indices[:count]] if array.ndim else array for array in sample]
        return min(timed(arguments) for _ in range(rounds))

    def is_enough(count: int, seconds: float) -> bool:
        return count == MOST_ELEMENTS or seconds > CALL_SECONDS / 2

    count = FEWEST_ELEMENTS
    while True:
        seconds = best_of(1, count)
        if is_enough(count, seconds):
            # The first call may have built a table.
            seconds = min(seconds, best_of(1 if seconds > SLOW_SECONDS else ROUNDS, count))
        if is_enough(count, seconds) and count < MOST_ELEMENTS:
            return seconds / count * 1e9
        if count == MOST_ELEMENTS:
            seconds = min(seconds, best_of(ROUNDS, count))
            return (seconds - best_of(ROUNDS, FEWEST_ELEMENTS)) / (count - FEWEST_ELEMENTS) * 1e9
        count = min(MOST_ELEMENTS, count << int(np.ceil(np.log2(CALL_SECONDS / seconds))))
