"""What each family's polynomials approximate: a module a family, each with a list FITS.

A fit that allows both grades the same error is written as one polynomial. That is also the form for
one that only one grade uses. A module may also have a list CONSTANTS, of the two kinds below.
"""

from collections.abc import Callable
from dataclasses import dataclass

from mpmath import mp

from ndfn_dev.remez import Real


@dataclass(frozen=True)
class Constant:
    """A number as a sum of doubles: NAME_high, perhaps NAME_middle, and NAME_low."""

    name: str
    meaning: str
    value: Real
    # The significant bits of each part but the last. A short part has exact multiples.
    widths: tuple[int] | tuple[int, int] = (53,)

    def parts(self) -> dict[str, float]:
        parts, rest = {}, self.value
        for suffix, width in zip(("high", "middle"), self.widths, strict=False):
            with mp.workprec(width):
                part = +rest
            parts[f"{self.name}_{suffix}"] = float(part)
            rest -= part
        return parts | {f"{self.name}_low": float(rest)}


@dataclass(frozen=True)
class Digits:
    """The binary fraction of a number under 1, in words of 64 bits, most significant first."""

    name: str
    meaning: str
    value: Callable[[], Real]
    count: int

    def words(self) -> list[int]:
        with mp.workprec(64 * (self.count + 1)):
            whole = int(mp.ldexp(self.value(), 64 * self.count))
        return [(whole >> 64 * i) % 2**64 for i in reversed(range(self.count))]
