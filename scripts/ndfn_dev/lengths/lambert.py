"""The length of the series about the branch point of Lambert's W."""

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real


def branch_error(terms: int) -> Real:
    """The relative error in 1 + W at the region's edge, on the lower branch, where it is larger."""
    mu, alpha = [-mp.one, mp.one], [mp.mpf(2), -mp.one]
    for k in range(2, terms + 1):
        alpha.append(mp.fsum(mu[j] * mu[k + 1 - j] for j in range(2, k)))
        mu.append(
            ((k - 1) * (mu[k - 2] / 2 + alpha[k - 2] / 4) - mu[k - 1]) / (k + 1) - alpha[k] / 2
        )
    y = mp.mpf(2) ** -12
    p = -mp.sqrt(2 * mp.e * y)
    series = mp.fsum(mu[k] * p**k for k in range(1, terms + 1))
    return abs(series / (1 + mp.lambertw(y - 1 / mp.e, -1).real) - 1)


def check() -> None:
    (terms,) = figures("lambert/kernel_branch_point.hpp", r"terms = (\d+);")
    with mp.workprec(128):
        require("terms about the branch point", branch_error, int(terms), 55)
