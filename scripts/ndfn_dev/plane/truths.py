"""The true values of the complex functions, and of their derivatives, from Arb."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from flint import acb, arb, ctx

from ndfn_dev.plane.cases import CASES
from ndfn_dev.plane.samples import DIRECTION, VALUES

Formula = Callable[..., Any]
RIGHT_BITS = 66
MOST_BITS = 5000
# It stands for a signed zero on a cut, and changes no double.
SIDE = arb((1, -4400))
NEGLIGIBLE, HUGE = arb((1, -1100)), arb((1, 1100))
UNIT = acb(0, 1)


def hankel(kind: int, v: Any, z: Any) -> Any:
    """Through K, where J and Y would cancel (DLMF 10.27.8)."""
    if kind * z.imag.mid() > 0:
        return (
            2
            / (kind * UNIT * arb.pi())
            * (-kind * v / 2).exp_pi_i()
            * (-kind * UNIT * z).bessel_k(v)
        )
    return 2 * z.bessel_j(v) - hankel(-kind, v, z)


def spherical(cylinder: Formula) -> Formula:
    return lambda n, z: (arb.pi() / 2).sqrt() / z.sqrt() * cylinder(n + 0.5, z)


def wofz(z: Any) -> Any:
    if abs(z).mid() < 30 or z.imag == 0:
        return (-z * z).exp() * (-UNIT * z).erfc()
    if z.imag.mid() < 0:
        return 2 * (-z * z).exp() - wofz(-z)
    return (-z * z).hypgeom_u(0.5, 0.5) / arb.pi().sqrt()


def spherical_legendre(n: Any, m: Any, theta: Any) -> Any:
    """By the recurrence in the degree (DLMF 14.10.3), where Arb's own function is slow."""
    degree, order = int(n.real.unique_fmpz()), abs(int(m.real.unique_fmpz()))
    if order > degree:
        return acb(0)
    sine, cosine = theta.real.sin_cos()
    with ctx.workprec(ctx.prec + 2 * degree):
        cosine = theta.real.cos()
        previous, value = arb(0), arb(1)
        for k in range(order, degree):
            previous, value = (
                value,
                ((2 * k + 1) * cosine * value - (k + order) * previous) / (k - order + 1),
            )
    scale = (
        (2 * degree + 1) / (4 * arb.pi()) * arb.fac_ui(degree - order) / arb.fac_ui(degree + order)
    )
    start = arb.fac_ui(2 * order) / arb.fac_ui(order) / 2 ** arb(order) * abs(sine) ** order
    return acb(value * start * scale.sqrt() * (-1 if m.real > 0 and order % 2 else 1))


def power(z: Any, w: Any) -> Any:
    """Where it has no cut, SIDE is dropped, since it would show beside a part that overflows."""
    if abs(z.imag) <= SIDE and (z.real > 0 or w.is_exact() and w.imag == 0 and w.real.is_integer()):
        return acb(z.real) ** w
    return (w * z.log()).exp()


def method(name: str) -> Formula:
    return lambda z: getattr(z, name)()


SAME_NAMES = (
    "exp expm1 log log1p sqrt sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh erf erfc "
    "erfi fresnel_s fresnel_c gamma rgamma digamma si ci shi chi zeta airy_ai airy_bi"
)
# These grow so fast that SIDE would show, and have no cut.
UNCUT = "exp exp2 exp10 expm1 sin cos sinh cosh sinpi cospi zeta"
FORMULAS: dict[str, Formula] = {
    **{name: method(name) for name in SAME_NAMES.split()},
    "product": lambda w, z: w * z,
    "quotient": lambda w, z: w / z,
    "pow": power,
    "xlogy": lambda z, w: w * z.log(),
    "xlog1py": lambda z, w: w * z.log1p(),
    "exp2": lambda z: (z * arb(2).log()).exp(),
    "exp10": lambda z: (z * arb(10).log()).exp(),
    "log2": lambda z: z.log() / arb(2).log(),
    "log10": lambda z: z.log() / arb(10).log(),
    "sinpi": method("sin_pi"),
    "cospi": method("cos_pi"),
    "wofz": wofz,
    "erfcx": lambda z: wofz(UNIT * z),
    "dawsn": lambda z: (wofz(z) - (-z * z).exp()) * arb.pi().sqrt() / (2 * UNIT),
    "ndtr": lambda z: (-z / arb(2).sqrt()).erfc() / 2,
    "loggamma": method("lgamma"),
    "exp1": lambda z: z.expint(1),
    "expi": method("ei"),
    "lambertw": lambda z, k: z.lambertw(int(k.real.unique_fmpz())),
    "airy_aip": lambda z: z.airy_ai(derivative=1),
    "airy_bip": lambda z: z.airy_bi(derivative=1),
    "sph_harm_y": lambda n, m, theta, phi: spherical_legendre(n, m, theta) * (UNIT * m * phi).exp(),
    "jv": lambda v, z: z.bessel_j(v),
    "yv": lambda v, z: z.bessel_y(v),
    "iv": lambda v, z: z.bessel_i(v),
    "kv": lambda v, z: z.bessel_k(v),
    "jve": lambda v, z: z.bessel_j(v) * (-abs(z.imag)).exp(),
    "yve": lambda v, z: z.bessel_y(v) * (-abs(z.imag)).exp(),
    "ive": lambda v, z: z.bessel_i(v) * (-abs(z.real)).exp(),
    "kve": lambda v, z: z.bessel_k(v) * z.exp(),
    "hankel1": lambda v, z: hankel(1, v, z),
    "hankel2": lambda v, z: hankel(-1, v, z),
    "hankel1e": lambda v, z: hankel(1, v, z) * (-UNIT * z).exp(),
    "hankel2e": lambda v, z: hankel(-1, v, z) * (UNIT * z).exp(),
}
FORMULAS |= {f"spherical_{kind}n": spherical(FORMULAS[f"{kind}v"]) for kind in "jyik"}


def ball_of(number: complex, is_argument: bool) -> Any:
    """The function's own argument is moved off the axes, to the side of its zeros' signs."""
    parts = [
        arb(p) if p or not is_argument else math.copysign(1, p) * SIDE
        for p in (number.real, number.imag)
    ]
    return acb(*parts)


def differenced(formula: Formula, balls: list[Any], index: int, step: Any, order: str) -> Any:
    def at(shift: Any) -> Any:
        with ctx.workprec(2 * MOST_BITS):
            moved = balls[index] + shift
        return formula(*balls[:index], moved, *balls[index + 1 :])

    if order == "2":
        return (at(step) - 2 * at(0) + at(-step)) / step**2
    return (at(step) - at(-step)) / (2 * step)


def quantity_at(name: str, quantity: str, balls: list[Any]) -> Any:
    case, formula = CASES[name], FORMULAS[name.removeprefix("real_")]
    if quantity in VALUES:
        return formula(*balls)
    index = case.names.index("v" if quantity == "v" else case.variable)
    z = balls[index]
    # The step is small against the distance from a singular point, and against a wavelength.
    size = abs(z).mid() if quantity != "v" else arb(1)
    nearest = min(abs(z - mark).mid() for mark in (z.real.floor(), z.real.ceil(), UNIT, -UNIT))
    scale = size if quantity == "v" or nearest < NEGLIGIBLE else min(size, nearest)
    step = arb((1, math.floor(float(min(scale, 1 / size).log()) / math.log(2)) - 100))
    if quantity != "v" and not case.is_holomorphic:
        return DIRECTION * differenced(formula, balls, index, step * acb(DIRECTION), quantity)
    # It runs along a cut, and never across one.
    is_steep = abs(z.imag).mid() > abs(z.real).mid()
    return differenced(formula, balls, index, step * (UNIT if is_steep else acb(1)), quantity)


def rounded(part: Any) -> tuple[float, float]:
    """The nearest double, and the rest as a fraction of that."""
    if part.abs_upper() < NEGLIGIBLE:
        return 0.0, 0.0
    nearest = (
        math.copysign(math.inf, 1 if part.mid() > 0 else -1)
        if abs(part.mid()) > HUGE
        else float(part.mid())
    )
    return nearest, float((part.mid() / nearest - 1).mid()) if nearest and math.isfinite(
        nearest
    ) else 0.0


def is_settled(ball: Any, *, each_part: bool) -> bool:
    def is_right(x: Any) -> bool:
        return bool(x.abs_upper() < NEGLIGIBLE or x.rel_accuracy_bits() > RIGHT_BITS)

    return ball.is_finite() and all(map(is_right, (ball.real, ball.imag) if each_part else (ball,)))


def truth(name: str, quantity: str, point: Sequence[complex]) -> tuple[complex, complex]:
    """The nearest complex128 and the rests of its parts, or NaN where Arb cannot tell."""
    case = CASES[name]
    balls = [
        ball_of(p, n == "z" and name not in UNCUT.split())
        for p, n in zip(point, case.names, strict=True)
    ]
    bits = 96 if quantity in VALUES else 320
    while bits <= (MOST_BITS if case.is_elementary else MOST_BITS // 2):
        ctx.prec = bits
        ball = quantity_at(name, quantity, balls)
        if is_settled(ball, each_part=case.is_elementary and quantity in VALUES):
            (re, re_rest), (im, im_rest) = rounded(ball.real), rounded(ball.imag)
            return complex(re, im), complex(re_rest, im_rest)
        bits *= 3
    return complex(math.nan, math.nan), 0j
