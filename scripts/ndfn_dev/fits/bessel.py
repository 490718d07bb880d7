"""Orders 0 and 1: the entire parts of the series below SEAM, modulus and phase above it."""

from collections.abc import Callable
from functools import cache

from mpmath import mp

from ndfn_dev.remez import Fit, Real

SEAM = 5
CENTRE = mp.mpf(SEAM) ** 2 / 2
FAR = (0, (2 / (mp.pi * SEAM)) ** 2)
# Half a period, plus the largest phase correction, which is about 3 / (8 SEAM).
WIDEST_ANGLE = mp.pi / 2 + mp.mpf("0.076")
FULL = 2.0**-56


def near_fits(n: int) -> list[Fit]:
    def j_part(w: Real) -> Real:
        x = mp.sqrt(w + CENTRE)
        return mp.besselj(n, x) / x**n

    def y_part(w: Real) -> Real:
        x = mp.sqrt(w + CENTRE)
        singular = 2 / mp.pi * (mp.log(x / 4) * mp.besselj(n, x) - n / x)
        return (mp.bessely(n, x) - singular) / x**n

    scale, pole = ("x ", " - 1/x") if n else ("", "")
    p = f"{scale}p(x^2 - {float(CENTRE)})"
    y_meaning = f"Y{n}(x) = 2/pi (log(x/4) J{n}(x){pole}) + {p}"
    single, full = 2.0**-37 / SEAM**n, FULL / SEAM**n
    return [
        Fit(f"j{n}_near", f"J{n}(x) = {p}", j_part, (-CENTRE, CENTRE), single, full),
        Fit(f"y{n}_near", y_meaning, y_part, (-CENTRE, CENTRE), single, full),
    ]


@cache
def slow_factor(n: int, u: Real) -> Real:
    """The Hankel function without its leading amplitude and oscillation (DLMF 10.17.5)."""
    t = mp.sqrt(u)
    x = 2 / (mp.pi * t)
    # By way of K (DLMF 10.27.8), which is quicker than Y at whole orders.
    hankel = 2 / (mp.pi * 1j ** (n + 1)) * mp.besselk(n, -1j * x)
    return hankel / mp.sqrt(t) * mp.expj((2 * n + 1) * mp.pi / 4 - x)


def far_fit(name: str, meaning: str, function: Callable[[Real], Real], *, odd: bool) -> Fit:
    """A polynomial that the kernel multiplies by t if `odd`, and otherwise by u."""
    weight = mp.sqrt if odd else lambda u: u
    meaning += ", with t = 2 / (pi x) and u = t^2"
    return Fit(name, meaning, lambda u: function(u) / weight(u), FAR, 2.0**-33, 2.0**-55, weight)


def far_fits(n: int) -> list[Fit]:
    modulus = f"M{n}(x) = sqrt(t) (1 + u p(u))"
    phase = f"theta{n}(x) = x - {2 * n + 1} pi/4 + t p(u)"
    return [
        far_fit(f"modulus{n}", modulus, lambda u: abs(slow_factor(n, u)) - 1, odd=False),
        far_fit(f"phase{n}", phase, lambda u: mp.arg(slow_factor(n, u)), odd=True),
    ]


def decay(u: Real) -> Real:
    zeroth = slow_factor(0, u)
    return (slow_factor(1, u) / zeroth).imag * abs(zeroth)


WIDE_COSINE = Fit(
    "wide_cosine",
    "cos(r) = 1 + z p(z), with z = r^2",
    lambda z: (mp.cos(mp.sqrt(z)) - 1) / z,
    (0, WIDEST_ANGLE**2),
    2.0**-33,
    FULL,
    weight=lambda z: z,
)

WIDE_SINE = Fit(
    "wide_sine",
    "sin(r) = r + r z p(z), with z = r^2",
    lambda z: (mp.sin(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
    (0, WIDEST_ANGLE**2),
    2.0**-33,
    FULL,
    weight=lambda z: z * mp.sqrt(z),
)

FITS = [
    *near_fits(0),
    *near_fits(1),
    *far_fits(0),
    *far_fits(1),
    far_fit("decay0", "-M0'(x) = sqrt(t) t p(u)", decay, odd=True),
    WIDE_COSINE,
    WIDE_SINE,
]
