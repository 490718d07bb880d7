"""The fits for J and Y.

Orders 0 and 1 have the entire parts of their series up to FAR_START, and modulus and phase from
there on. Orders mu within 1/2 of zero have modulus and phase from REAL_FAR_START on, as Chebyshev
series in mu^2.
"""

from collections.abc import Callable
from functools import cache

from mpmath import mp

from ndfn_dev.remez import Fit, Real

FAR_START = 5
CENTRE = mp.mpf(FAR_START) ** 2 / 2
FAR = (0, (2 / (mp.pi * FAR_START)) ** 2)
# A right angle, plus the largest phase correction, which is about 3 / (8 FAR_START).
LARGEST_ANGLE = mp.pi / 2 + mp.mpf("0.076")
FULL = 2.0**-56
REAL_FAR_START = 8
ORDER_TERMS = 5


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
    single, full = 2.0**-37 / FAR_START**n, FULL / FAR_START**n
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


def modulus_derivative(u: Real) -> Real:
    """-M0'(x) / sqrt(t), from H1 = -H0' (DLMF 10.6.2)."""
    zeroth = slow_factor(0, u)
    return (slow_factor(1, u) / zeroth).imag * abs(zeroth)


@cache
def slow_parts(mu: Real, u: Real) -> dict[str, Real]:
    """What the fits of a fractional order stand for. Each is 0 at mu = 1/2."""
    t = mp.sqrt(u)
    x = 2 / (mp.pi * t)
    hankel = mp.hankel1(mu, x)
    slow = hankel / mp.sqrt(t) * mp.expj((2 * mu + 1) * mp.pi / 4 - x)
    derivative = ((mp.hankel1(mu + 1, x) / hankel).real - mu / x) * abs(slow)
    return {"modulus": abs(slow) - 1, "phase": mp.arg(slow), "derivative": derivative - 1 / (2 * x)}


def fraction_fit(part: str, formula: str, j: int) -> Fit:
    """The coefficient of T_j(8 mu^2 - 1) in the part, once that is divided by mu^2 - 1/4."""
    factor = (lambda u: u) if part == "modulus" else mp.sqrt

    def coefficient(u: Real) -> Real:
        total = mp.zero
        for i in range(ORDER_TERMS):
            angle = mp.pi * (i + 0.5) / ORDER_TERMS
            square = (1 + mp.cos(angle)) / 8
            total += slow_parts(mp.sqrt(square), u)[part] / (square - 0.25) * mp.cos(j * angle)
        return total * (2 if j else 1) / ORDER_TERMS / factor(u)

    meaning = f"{formula}, where P is (mu^2 - 1/4) times the sum of T_j(8 mu^2 - 1) p_j(u)"
    return Fit(
        f"fraction_{part}{j}",
        f"p_{j} of that" if j else meaning,
        coefficient,
        (0, (2 / (mp.pi * REAL_FAR_START)) ** 2),
        2.0**-35,
        2.0**-55,
        lambda u: factor(u) / 4,
    )


FRACTION_PARTS = {
    "modulus": "M_mu(x) = sqrt(t) (1 + u P)",
    "phase": "theta_mu(x) = x - (2 mu + 1) pi/4 + t P",
    "derivative": "-M_mu'(x) = sqrt(t) t (pi/4 + P)",
}

PHASE_COSINE = Fit(
    "phase_cosine",
    "cos(r) = 1 + z p(z), with z = r^2",
    lambda z: (mp.cos(mp.sqrt(z)) - 1) / z,
    (0, LARGEST_ANGLE**2),
    2.0**-33,
    FULL,
    weight=lambda z: z,
)

PHASE_SINE = Fit(
    "phase_sine",
    "sin(r) = r + r z p(z), with z = r^2",
    lambda z: (mp.sin(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
    (0, LARGEST_ANGLE**2),
    2.0**-33,
    FULL,
    weight=lambda z: z * mp.sqrt(z),
)

FITS = [
    *near_fits(0),
    *near_fits(1),
    *far_fits(0),
    *far_fits(1),
    far_fit("modulus_derivative0", "-M0'(x) = sqrt(t) t p(u)", modulus_derivative, odd=True),
    PHASE_COSINE,
    PHASE_SINE,
    *(fraction_fit(*part, j) for part in FRACTION_PARTS.items() for j in range(ORDER_TERMS)),
]
