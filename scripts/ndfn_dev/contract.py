"""The accuracy contract of docs/accuracy.md: the measure of error, and its bounds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ndfn_dev.command import Array, Function

RELATIVE_BOUND = 1e-12
PARAMETER_BOUND = 1e-9
SUBNORMAL_STEPS = 2


@dataclass(frozen=True)
class Errors:
    absolute: Array  # infinite for a wrong NaN or infinity
    scale: Array
    dtype: str

    @property
    def ulps(self) -> Array:
        info = np.finfo(self.dtype)
        exponents = np.frexp(np.maximum(self.scale, float(info.tiny)))[1]
        with np.errstate(over="ignore"):
            return np.asarray(self.absolute / np.ldexp(1.0, exponents - 1 - info.nmant))

    def share_of_bound(self, function: Function, *, on_range: Array | bool) -> Array:
        """Each error divided by its bound, which is at most 1 wherever the contract is kept."""
        inside = self.share_of_ulps(ulp_bound(function, self.dtype))
        if function.relative_bound and self.dtype == "float64":
            inside = self.share_of_loose_bound(function.relative_bound)
        return np.where(on_range, inside, self.share_of_loose_bound())

    def share_of_ulps(self, bound: int) -> Array:
        subnormal = self.scale < float(np.finfo(self.dtype).tiny)
        return np.asarray(self.ulps / np.where(subnormal, SUBNORMAL_STEPS, bound))

    def share_of_loose_bound(self, relative: float = RELATIVE_BOUND) -> Array:
        """The same for the bound on values outside the working range, and on derivatives."""
        if self.dtype == "float32":
            return self.share_of_ulps(2)
        allowed = np.maximum(relative * self.scale, SUBNORMAL_STEPS * 2.0**-1074)
        with np.errstate(over="ignore"):
            return np.asarray(self.absolute / allowed)


def in_working_range(function: Function, arguments: Sequence[Array]) -> Array:
    pairs = zip(function.arguments, arguments, strict=True)
    return np.asarray(np.all([(a.low <= v) & (v <= a.high) for a, v in pairs], axis=0))


def ulp_bound(function: Function, dtype: str) -> int:
    """The bound on the working range, in ULP."""
    if dtype == "float32":
        return 1
    return 4 if len(function.arguments) == 1 else 32


def errors_of(results: Array, reference: Array, amplitude: Array | float = 0.0) -> Errors:
    nearest, rest = reference
    with np.errstate(all="ignore"):
        rounded = nearest.astype(results.dtype)
        absolute = np.abs(results.astype(np.float64) - nearest - rest)
    special = ~np.isfinite(rounded) | ~np.isfinite(results)
    same = (results == rounded) | (np.isnan(results) & np.isnan(rounded))
    absolute = np.where(special, np.where(same, 0, np.inf), absolute)
    scale = np.fmax(np.abs(nearest), amplitude if results.dtype == np.float64 else 0)
    return Errors(absolute, np.where(special, 1, scale), results.dtype.name)
