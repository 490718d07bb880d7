"""The information functions, against SciPy's definitions evaluated in MPFR."""

from typing import Any

import gmpy2
import numpy as np
from numpy import inf

from ndfn_dev.command import Array
from ndfn_dev.families.elementary import (
    EXP_PLACES,
    HALF_TURN_PLACES,
    LOG1P_PLACES,
    LOG_PLACES,
    sinpi,
)
from ndfn_dev.references import Check, with_guard_bits
from ndfn_dev.sampling import (
    Sampler,
    beside,
    either_sign,
    mixed,
    mostly_positive,
    on_line,
    whole_line,
)

# Near x = y, the terms of kl_div cancel by all the bits that x and y share.
GUARD_BITS = 256
# Where tan(pi x) = pi x, to a few digits.
SINC_PEAKS = [1.4302966531242, 2.4590240329568, 3.4708897238488, 19.494802685]


def logit(p: Any) -> Any:
    return gmpy2.log(p / (1 - p))


def entr(p: Any) -> Any:
    return -p * gmpy2.log(p) if p > 0 else 0 if p == 0 else -inf


def rel_entr(x: Any, y: Any) -> Any:
    if x <= 0 or y <= 0:
        return 0 if x == 0 and y >= 0 else inf
    return x * (gmpy2.log1p((x - y) / y) if 2 * x > y else gmpy2.log(x / y))


def boxcox(x: Any, lmbda: Any) -> Any:
    return gmpy2.expm1(lmbda * gmpy2.log(x)) / lmbda if lmbda else gmpy2.log(x)


def inv_boxcox(y: Any, lmbda: Any) -> Any:
    return gmpy2.exp(gmpy2.log1p(lmbda * y) / lmbda if lmbda else y)


def boxcox1p(x: Any, lmbda: Any) -> Any:
    return gmpy2.expm1(lmbda * gmpy2.log1p(x)) / lmbda if lmbda else gmpy2.log1p(x)


def inv_boxcox1p(y: Any, lmbda: Any) -> Any:
    return gmpy2.expm1(gmpy2.log1p(lmbda * y) / lmbda if lmbda else y)


def huber(delta: Any, r: Any) -> Any:
    return inf if delta < 0 else r * r / 2 if abs(r) <= delta else delta * (abs(r) - delta / 2)


def pseudo_huber(delta: Any, r: Any) -> Any:
    if delta <= 0:
        return inf if delta < 0 else 0
    return delta**2 * gmpy2.expm1(gmpy2.log1p((r / delta) ** 2) / 2)


def amplitude_of_sinc_derivative(x: Array) -> Array:
    return np.asarray(np.where(np.abs(x) > 1, 1 / np.maximum(np.abs(x), 1), 0))


def weighted(places: list[float]) -> Sampler:
    def sampler(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        x, y = (
            whole_line(rng, count, dtype, [0, 1, 2.0**-64], 2),
            whole_line(rng, count, dtype, places, 2),
        )
        return [x, mixed(rng, dtype, y, np.abs(y))]

    return sampler


def ratios(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With ratios beside 1, the seams of the reduction, and the zero of the derivative."""
    places = [0, 1, 1.5, 2.0**-1021, 2.0**1022]
    x, y = (mostly_positive(rng, whole_line(rng, count, dtype, places, 10)) for _ in "xy")
    ratio = rng.choice([0.5, 2 / 3, 0.75, 4 / 3, 1.5, 2, np.e], count)
    with np.errstate(over="ignore"):
        return [x, mixed(rng, dtype, y, beside(rng, x), beside(rng, ratio * x))]


def transforms(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With powers that span the whole range, and those that overflow just before the result."""
    x = mostly_positive(rng, whole_line(rng, count, dtype, [*LOG_PLACES, 2.0**-30, 2.0**30], 10))
    lmbda = whole_line(rng, count, dtype, [0, 2.0**-35, 0.5, 1, 2, 4], 4)
    with np.errstate(all="ignore"):
        spanning = rng.uniform(-1.1, 1.1, count) * np.finfo(dtype).maxexp / np.log2(x)
        late = rng.uniform(695, 750, count) / np.log(x)
    return [x, mixed(rng, dtype, lmbda, lmbda, lmbda, spanning, late)]


def shifted_transforms(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    x, lmbda = transforms(rng, count, dtype)
    is_small = rng.random(count) < 0.3
    small = whole_line(rng, count, dtype, [0, 2.0**-53], 1)
    with np.errstate(all="ignore"):
        large = mixed(rng, dtype, lmbda, rng.uniform(-800, 800, count) / small)
    return [np.where(is_small, small, x - 1), np.where(is_small, large, lmbda)]


def inverse_transforms(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    """With lmbda y beside the edge of the domain, and results that span the whole range."""
    y = whole_line(rng, count, dtype, [0, 1, 4, 709], 4)
    lmbda = whole_line(rng, count, dtype, [0, 0.5, 1, 2], 2)
    with np.errstate(all="ignore"):
        spanning = (
            np.expm1(lmbda * rng.uniform(-0.75, 0.75, count) * np.finfo(dtype).maxexp) / lmbda
        )
        seam = beside(rng, either_sign(rng, 2.0**-7 / lmbda))
        return [
            mixed(rng, dtype, y, np.copysign(y, lmbda), beside(rng, -1 / lmbda), spanning, seam),
            lmbda,
        ]


def losses(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
    delta, r = (
        whole_line(rng, count, dtype, [0, 1, 2.0**-480, 2.0**500, 2.0**512], 10) for _ in "dr"
    )
    return [mostly_positive(rng, delta), mixed(rng, dtype, r, r, beside(rng, delta))]


def check(formula: Any, elsewhere: Sampler, **others: Any) -> Check:
    return Check(with_guard_bits(GUARD_BITS, formula), elsewhere, **others)


EXPONENTS = on_line([*EXP_PLACES, 0.5, 700, 709.5, 716.3], 760)
PROBABILITIES = on_line(
    [0, 2.0**-100, 2.0**-60, 0.25, 1 / np.e, 0.5, 0.5, 0.5**0.5, 1, 2.0**-1022], 1, positive=True
)

CHECKS = {
    "expit": check(lambda x: 1 / (1 + gmpy2.exp(-x)), EXPONENTS),
    "log_expit": check(lambda x: min(x, 0) - gmpy2.log1p(gmpy2.exp(-abs(x))), EXPONENTS),
    "exprel": check(lambda x: gmpy2.expm1(x) / x if x else 1, EXPONENTS),
    "sinc": check(
        lambda x: sinpi(x) / (gmpy2.const_pi() * x) if x else 1,
        on_line([*HALF_TURN_PLACES, *SINC_PEAKS * 20, 2.0**-30], 1e3),
        derivative_amplitudes={"x": amplitude_of_sinc_derivative},
    ),
    "logit": check(logit, PROBABILITIES),
    "entr": check(entr, PROBABILITIES),
    "xlogy": check(lambda x, y: x * gmpy2.log(y) if x else 0, weighted(LOG_PLACES)),
    "xlog1py": check(lambda x, y: x * gmpy2.log1p(y) if x else 0, weighted(LOG1P_PLACES)),
    "rel_entr": check(rel_entr, ratios),
    "kl_div": check(lambda x, y: rel_entr(x, y) + (y - x), ratios),
    "boxcox": check(boxcox, transforms),
    "inv_boxcox": check(inv_boxcox, inverse_transforms),
    "boxcox1p": check(boxcox1p, shifted_transforms),
    "inv_boxcox1p": check(inv_boxcox1p, inverse_transforms),
    "softplus": check(lambda x: max(x, 0) + gmpy2.log1p(gmpy2.exp(-abs(x))), EXPONENTS),
    "huber": check(huber, losses),
    "pseudo_huber": check(pseudo_huber, losses),
}
