"""Checks of the kernels' numbers of terms: a module a family, each with a function check().

A check prints the length that mpmath finds necessary beside the kernel's, and raises if the
kernel's is too short. It samples the arguments, so it is evidence and not a proof.
"""

import re
from bisect import bisect_left
from collections.abc import Callable

from mpmath import mp

from ndfn_dev import ROOT
from ndfn_dev.remez import Real


class TooShort(Exception):
    """A kernel's length does not meet its error bound."""


def quoted(path: str, pattern: str) -> tuple[str, ...]:
    """What the pattern's groups match in a file under src/math/families."""
    found = re.search(pattern, (ROOT / "src/math/families" / path).read_text(), re.DOTALL)
    if found is None:
        raise LookupError(f"{path} has nothing that matches {pattern}")
    return found.groups()


def figures(path: str, pattern: str) -> list[float]:
    """The same, as numbers. So a check reads the kernel's own constants."""
    return [float(group) for group in quoted(path, pattern)]


def require(what: str, error: Callable[[int], Real], length: int, bits: float) -> None:
    """Raise unless error(length) <= 2^-bits. The error must fall as the length grows."""
    reached = error(length)
    summary = f"{what}: the kernel's {length} gives 2^{float(mp.log(reached, 2)):.1f}"
    if not reached <= 2.0**-bits:
        raise TooShort(f"{summary}, which is over 2^-{bits}")
    needed = bisect_left(range(length), True, lo=1, key=lambda n: bool(error(n) <= 2.0**-bits))
    print(f"{summary}, and 2^-{bits} needs {needed}")
