"""Each function's independent reference, and its values at a set of points."""

import hashlib
import importlib
import math
import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import gmpy2
import numpy as np

from ndfn_dev import ROOT, derivatives, families
from ndfn_dev.command import Array, Function
from ndfn_dev.sampling import Sampler

CACHE = ROOT / "build/references"
REFERENCE_BITS = 64

Amplitude = Callable[..., Array | float]


def no_amplitude(*_: Array) -> float:
    return 0.0


@dataclass(frozen=True)
class Check:
    """How one function is checked. Each module of ndfn_dev.families has a dict CHECKS of these."""

    # Takes Python or MPFR numbers, and is right to the precision of gmpy2's context. It gives None
    # at a point that is beyond it, which is then left out.
    reference: Callable[..., Any]
    # Arguments of a dtype beyond the working range: the whole domain, seams, zeros and poles.
    elsewhere: Sampler
    # The size against which a float64 error is taken, where that is larger than the value.
    amplitude: Amplitude = no_amplitude
    # The same for its derivatives, by argument.
    derivative_amplitudes: Mapping[str, Amplitude] = field(default_factory=dict)
    # A mask of where NaN is allowed for want of a method, as the function's help states. It is
    # given the arguments, and `variable`: a derivative's, or "" for the value.
    unsolved: Callable[..., Array] | None = None
    # Points that every sample holds: the worst known, and those that were once wrong.
    pinned: Sequence[Sequence[float]] = ()
    # References of derivatives, by argument, where differences would be too slow.
    derivatives: Mapping[str, Callable[..., Any]] = field(default_factory=dict)


def of_derivative(check: Check, second_amplitudes: Mapping[str, Amplitude]) -> Check:
    """The check of the function that is another one's derivative in x."""
    amplitude = check.derivative_amplitudes.get("x", no_amplitude)
    return Check(
        check.derivatives["x"],
        check.elsewhere,
        amplitude,
        second_amplitudes,
        check.unsolved,
        check.pinned,
    )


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


@cache
def checks() -> dict[str, Check]:
    modules = (f"{families.__name__}.{m.name}" for m in pkgutil.iter_modules(families.__path__))
    return {
        name: check
        for module in map(importlib.import_module, modules)
        for name, check in getattr(module, "CHECKS", {}).items()
    }


def in_three_rows(values: Iterable[Any]) -> Array:
    """The nearest float64 to each true value, what that leaves over, and whether it is known."""
    columns = [
        (0, 0, 0)
        if v is None
        else (near := float(v), float(v - near) if math.isfinite(near) else 0, 1)
        for v in values
    ]
    return np.array(columns, np.float64).T


def value_at(function: Function, variable: str, point: Sequence[Any]) -> Any:
    check = checks()[function.name]
    gmpy2.get_context().precision = REFERENCE_BITS
    if not variable:
        return check.reference(*point)
    if variable in check.derivatives:
        return check.derivatives[variable](*point)
    return derivatives.derivative_at(check.reference, point, function.index(variable))


def values_at(
    function: Function, variable: str, arguments: Sequence[Array], *, fresh: bool
) -> Array:
    """The function or its derivative, as `in_three_rows` gives it. Results are cached on disk."""
    digest = hashlib.sha256(b"".join(a.tobytes() for a in arguments)).hexdigest()
    path = CACHE / f"{function.name}-{variable}-{digest[:24]}.npy"
    if fresh or not path.exists():
        points = zip(*(a.tolist() for a in arguments), strict=True)
        unfinished = path.with_suffix(".part.npy")
        CACHE.mkdir(parents=True, exist_ok=True)
        np.save(unfinished, in_three_rows(value_at(function, variable, point) for point in points))
        unfinished.rename(path)
    return np.asarray(np.load(path))
