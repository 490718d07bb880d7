"""The accuracy contract of docs/accuracy.md: references, the measure of error, and its bounds."""

import importlib
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import gmpy2
import numpy as np

from ndfn_dev.command import Array, Function
from ndfn_dev.sampling import Sampler

REFERENCE_BITS = 64
RELATIVE_BOUND = 1e-12
SUBNORMAL_STEPS = 2


@dataclass(frozen=True)
class Check:
    """How one function is checked. Each module of ndfn_dev.families has a dict CHECKS of these."""

    # Takes Python or MPFR numbers, and is right to the precision of gmpy2's context.
    reference: Callable[..., Any]
    # Arguments of a dtype beyond the working range: the whole domain, seams, zeros and poles.
    elsewhere: Sampler
    # The size against which a float64 error is taken, where that is larger than the value.
    amplitude: Callable[..., Array | float] = lambda *_: 0.0
    # The same for its derivative.
    slope_amplitude: Callable[..., Array | float] = lambda *_: 0.0


def with_guard_bits(bits: int, formula: Callable[..., Any]) -> Callable[..., Any]:
    """A reference from a formula on MPFR numbers, whose steps may cancel by this many bits."""

    def reference(*point: Any) -> Any:
        context = gmpy2.get_context()
        context.precision += bits
        try:
            return formula(*map(gmpy2.mpfr, point))
        finally:
            context.precision -= bits

    return reference


def check_of(function: Function) -> Check:
    check: Check = importlib.import_module(f"ndfn_dev.families.{function.family}").CHECKS[
        function.name
    ]
    return check


def points_of(arguments: Sequence[Array]) -> Iterable[tuple[Any, ...]]:
    return zip(*(a.tolist() for a in arguments), strict=True)


def in_two_rows(values: Iterable[Any]) -> Array:
    """The nearest float64 to each true value, and what that leaves over."""
    columns = [(near := float(v), float(v - near) if math.isfinite(near) else 0) for v in values]
    return np.array(columns, np.float64).T


def reference_values(function: Function, arguments: Sequence[Array]) -> Array:
    reference = check_of(function).reference
    gmpy2.get_context().precision = REFERENCE_BITS
    return in_two_rows(reference(*point) for point in points_of(arguments))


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
        """At most 1 wherever the contract is kept."""
        inside = self.share_of_ulps(ulp_bound(function, self.dtype))
        return np.where(on_range, inside, self.share_of_loose_bound())

    def share_of_ulps(self, bound: int) -> Array:
        subnormal = self.scale < float(np.finfo(self.dtype).tiny)
        return np.asarray(self.ulps / np.where(subnormal, SUBNORMAL_STEPS, bound))

    def share_of_loose_bound(self) -> Array:
        """For a value beyond the working range, and for a derivative anywhere."""
        if self.dtype == "float32":
            return self.share_of_ulps(2)
        allowed = np.maximum(RELATIVE_BOUND * self.scale, SUBNORMAL_STEPS * 2.0**-1074)
        with np.errstate(over="ignore"):
            return np.asarray(self.absolute / allowed)


def in_working_range(function: Function, arguments: Sequence[Array]) -> Array:
    pairs = zip(function.arguments, arguments, strict=True)
    return np.asarray(np.all([(a.low <= v) & (v <= a.high) for a, v in pairs], axis=0))


def ulp_bound(function: Function, dtype: str) -> int:
    """On the working range."""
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
