"""The terms of Stieltjes' expansion, and of the Laguerre tables. No other table is cut short."""

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real

FILE = "polynomials/kernel_tabled.hpp"


def taylor(n: int, x: Real) -> list[Real]:
    """The coefficients of L_n about x, by DLMF 18.9.23."""
    return [
        (-1) ** j * mp.laguerre(n - j, j, x, zeroprec=200) / mp.factorial(j) for j in range(n + 1)
    ]


def check_stieltjes() -> None:
    """Its terms are largest at the least n sin(theta) and the highest degree."""
    waves, terms = figures(
        "polynomials/kernel_high_degree.hpp", r"least_waves = (\d+).*?most_terms = (\d+)"
    )

    def error(k: int) -> Real:
        return 2 * mp.rf(0.5, k) ** 2 / (mp.factorial(k) * mp.mpf(2 * waves) ** k)

    require("Stieltjes' expansion", error, int(terms), 50)


def check() -> None:
    check_stieltjes()
    degrees, centres = map(int, figures(FILE, r"tabled_degrees = (\d+).*?tabled_centres = (\d+)"))
    reach, terms = figures(FILE, r"laguerre\) return (\d+);.*?laguerre \? (\d+) :")
    spacing = mp.mpf(reach) / (centres - 1)
    ends = []  # of every interval, for every degree that is cut short
    for n in range(int(terms), degrees):
        for index in range(centres):
            centre = (index * spacing) ** 2
            c = taylor(n, centre)
            for end in (max(index - 0.5, 0), min(index + 0.5, centres - 1)):
                ends.append((c, (end * spacing) ** 2 - centre))

    def error(length: int) -> Real:
        """Against the kernel's measure of the amplitude."""
        return max(
            abs(mp.polyval(c[: length - 1 : -1], u) * u**length) / (abs(c[0]) + abs(c[1]) / 64)
            for c, u in ends
        )

    require("Laguerre tables", error, int(terms), 53)
