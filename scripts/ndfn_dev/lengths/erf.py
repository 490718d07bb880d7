"""The numbers of terms in the asymptotic series, in Owen's series, and in the tables of doubles."""

from collections.abc import Callable
from functools import partial

from mpmath import mp

from ndfn_dev.lengths import figures, quoted, require
from ndfn_dev.remez import Real

# The bounds on a table's relative error of interpolation, for single and full grade: at most half
# an ULP of a float, and two ULP of a double.
TABLE_BITS = (25, 52)
SAMPLED_INTERVALS = 8


def erfcx(x: Real) -> Real:
    return mp.exp(x * x) * mp.erfc(x)


def dawsn(x: Real) -> Real:
    return mp.sqrt(mp.pi) / 2 * mp.exp(-x * x) * mp.erfi(x)


def erfcinv_of_exp(w: Real) -> Real:
    """erfcinv(exp(-w)), by Newton's method on the logarithm."""
    x, step = mp.sqrt(w), 1
    while abs(step) > 2**-80 * abs(x):
        scaled = erfcx(x)
        step = (mp.log(scaled) - x * x + w) * scaled * mp.sqrt(mp.pi) / 2
        x += step
    return x


def ndtri_exp(w: Real) -> Real:
    """At -w. Its zero at log(2) is divided out, as in the table."""
    log_tails = mp.ln2 + min(-w, mp.log(-mp.expm1(-w)))
    size = mp.sign(w - mp.ln2) * erfcinv_of_exp(-log_tails)
    return size / (w - mp.ln2 if 0.5 <= w < 1 else 1)


# Each table's function, but for a constant factor.
TABLES: dict[str, dict[str, Callable[[Real], Real]]] = {
    "kernel_distribution.hpp": {
        "ErfPieces": mp.erf,
        "ErfcTail": mp.erfc,
        "NormalTail": lambda x: mp.ncdf(-x),
        "LogNdtrPieces": lambda x: mp.log(mp.ncdf(x)),
    },
    "kernel_derivative.hpp": {"LogNdtrDerivativePieces": lambda x: mp.npdf(x) / mp.ncdf(x)},
    "kernel_scaled.hpp": {
        "NearErfcxPieces": erfcx,
        "FarErfcxPieces": erfcx,
        "DawsonPieces": dawsn,
        "ErfiPieces": mp.erfi,
        "ScaledErfiPieces": dawsn,
    },
    "kernel_inverse.hpp": {
        "CentralPieces": lambda t: mp.erfinv(1 - t) / (1 if t < 0.5 else 1 - t),
        "OuterPieces": erfcinv_of_exp,
        "NdtriExpPieces": ndtri_exp,
        "FarNdtriExpPieces": ndtri_exp,
    },
}


def intervals(by_octave: bool, low: float, high: float, bits: float) -> list[tuple[float, float]]:
    """Centres and radii: each octave's first interval, or a sample of an even grid's."""
    if by_octave:
        radii = {2.0**e: 2.0 ** (e - bits - 1) for e in range(int(low), int(high))}
        return [(start + radius, radius) for start, radius in radii.items()]
    last = (high - low) * 2**bits
    rows = {round(last * i / SAMPLED_INTERVALS) for i in range(SAMPLED_INTERVALS + 1)}
    return [(low + row * 2**-bits, 2 ** (-bits - 1)) for row in rows]


def interpolation_error(
    f: Callable[[Real], Real], centre: float, radius: float, terms: int
) -> Real:
    """Beside the interval's ends, of interpolation at Chebyshev's points in barycentric form."""
    angles = [mp.pi * (i + 0.5) / terms for i in range(terms)]
    values = [f(centre + radius * mp.cos(angle)) for angle in angles]
    errors = []
    for end in (2**-20 - 1, 1 - 2**-20):
        weights = [(-1) ** i * mp.sin(a) / (end - mp.cos(a)) for i, a in enumerate(angles)]
        exact = f(centre + radius * mp.mpf(end))
        errors.append(abs(mp.fdot(weights, values) / mp.fsum(weights) / exact - 1))
    return max(errors)


def check_table(file: str, name: str, f: Callable[[Real], Real]) -> None:
    kind, *numbers = quoted(
        f"erf/{file}",
        rf"struct {name} .*?(\w+)_grid\((\S+), (\S+), (\d+)\);.*?terms{{(\d+), (\d+)}}",
    )
    low, high, bits, *lengths = map(float, numbers)
    for length, bound in zip(map(int, lengths), TABLE_BITS, strict=True):
        _, centre, radius = max(
            (interpolation_error(f, *interval, length), *interval)
            for interval in intervals(kind == "octave", low, high, bits)
        )
        error = partial(interpolation_error, f, centre, radius)
        require(f"{name}, worst at {centre:.4g}", error, length, bound)


def excess_error(terms: int) -> Real:
    """Of gaussian_excess, at the ends of its range, u = 2^-9 and -2^-9, where x is 16."""
    x = mp.mpf(16)
    exact = {2**-9: 2 * x * dawsn(x) - 1, -(2**-9): mp.sqrt(mp.pi) * x * erfcx(x) - 1}
    return max(
        abs(mp.fsum(mp.fac2(2 * k - 1) * u**k for k in range(1, terms + 1)) / value - 1)
        for u, value in exact.items()
    )


def owen_error(terms: int) -> Real:
    """At a = 1 and h = 8.5. The terms are positive, and fall most slowly at the largest p and w."""
    p, w = mp.mpf(0.5), mp.mpf(8.5) ** 2 / 2
    total = inner = weight = mp.one
    for n in range(1, terms + 1):
        weight *= mp.mpf(n) / (n + 0.5)
        inner = inner * p + w**n / mp.factorial(n)
        total += weight * inner
    exact = mp.ncdf(8.5) * mp.ncdf(-8.5) / 2  # T(h, 1)
    return abs(total * mp.exp(-2 * w) / (4 * mp.pi) / exact - 1)


def check() -> None:
    (excess_terms,) = figures("erf/kernel_scaled.hpp", r"double_factorials.*?Polynomial<(\d+)>")
    (owen_terms,) = figures("erf/kernel_owen.hpp", r"int terms = (\d+)")
    with mp.workprec(128):
        require("gaussian_excess", excess_error, int(excess_terms), 46)
        require("Owen's series", owen_error, int(owen_terms), 52)
        for file, tables in TABLES.items():
            for name, f in tables.items():
                check_table(file, name, f)
