"""The length of Hankel's expansion in the confluent functions, at its least argument."""

from functools import partial

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real


def hankel_error(z: Real, last: int) -> Real:
    """The first term left out, at the worst order up to 3/2."""

    def term(mu: Real) -> Real:
        return mp.fprod((mu * mu - (k - 0.5) ** 2) / (2 * k * z) for k in range(1, last + 2))

    return max(abs(term(mu)) for mu in mp.linspace(0, 1.5, 13))


def check() -> None:
    path = "hypergeometric/kernel_bessel_forms.hpp"
    (last,) = map(int, figures(path, r"last_hankel_term = (\d+);"))
    (least_y,) = figures(path, r"\(y >= ([\d.]+)\)")
    require(
        "last term of Hankel's expansion", partial(hankel_error, 2 * mp.sqrt(least_y)), last, 54
    )
