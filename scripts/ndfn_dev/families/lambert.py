"""Lambert's W and Wright's omega, against Arb."""

from typing import Any

import numpy as np
from flint import acb
from numpy import inf, nan

from ndfn_dev.balls import from_arb
from ndfn_dev.command import Array
from ndfn_dev.references import Check
from ndfn_dev.sampling import Sampler, log_uniform, mixed, on_line, whole_line

BRANCH_POINT = -1 / np.e


def on_branch(x: Any, branch: int) -> Any:
    if x == 0:
        return -inf if branch else 0
    if float(x) <= BRANCH_POINT or (branch and x > 0):
        return nan
    return acb(x).lambertw(branch).real


def derivative_on_branch(x: Any, branch: int) -> Any:
    if x == 0:
        return -inf if branch else 1
    w = on_branch(x, branch)
    return w if isinstance(w, float) else w / (x * (1 + w))


def omega(x: Any) -> Any:
    return x.exp().lambertw() if x > -1000 else 0


def omega_derivative(x: Any) -> Any:
    w = omega(x)
    return w / (1 + w)


def towards_branch_point(sign: int) -> Sampler:
    """Mostly of this sign, with the seams between the tables."""
    seams = [
        0,
        -BRANCH_POINT,
        0.25,
        2.0**-24,
        *np.abs(BRANCH_POINT + 2.0 ** np.array([-12, -3, 1, 20])),
    ]

    def sampler(rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        x = whole_line(rng, count, dtype, seams, 1)
        near = BRANCH_POINT + log_uniform(rng, count, 2.0**-55, 0.4)
        return [mixed(rng, dtype, x, sign * np.abs(x), near)]

    return sampler


def branch_check(branch: int) -> Check:
    return Check(
        from_arb(lambda x: on_branch(x, branch)),
        towards_branch_point(-1 if branch else 1),
        derivatives={"x": from_arb(lambda x: derivative_on_branch(x, branch))},
    )


CHECKS = {
    "lambertw": branch_check(0),
    "lambertw_m1": branch_check(-1),
    "wrightomega": Check(
        from_arb(omega),
        on_line([0, 1, 8, 40, 708, 745, 2.0**20], 800),
        derivatives={"x": from_arb(omega_derivative)},
    ),
}
