"""What is checked of each complex function: its formula, its points, and its measure of error."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ndfn_dev.command import Array
from ndfn_dev.plane import points
from ndfn_dev.plane.points import Points, of_one

# From the argument along which it is taken, and the first argument.
Reach = Callable[[Array, Array], Array]


def fixed_reach(z: Array, _first: Array) -> Array:
    return np.asarray(np.minimum(np.abs(z), 1) / 8)


@dataclass(frozen=True)
class Case:
    formula: str
    names: tuple[str, ...]
    points: Points
    # Whether each part has its own bound in ULP. Otherwise the error is against the modulus.
    is_elementary: bool = False
    # How far to either side the amplitude is taken.
    reach: Reach = fixed_reach
    # Whether only its derivatives have one.
    is_relative: bool = False
    # The argument along whose real axis that is, and in which the derivatives are.
    variable: str = "z"
    is_holomorphic: bool = True
    # The orders of the derivatives that it has. "v" is the first one in a real order.
    derivatives: tuple[str, ...] = ("1", "2")
    # Where the value is a pole's, which Arb would approach from one side.
    poles: tuple[complex, ...] = ()
    has_gamma_poles: bool = False

    # Beyond this size of the imaginary part it has no method.
    highest: float = np.inf

    def is_special(self, quantity: str, z: Array) -> Array:
        """Whether a point is a pole, has no method, or is too near a kink for differences."""
        is_kink = (not self.is_holomorphic and quantity == "1") & (
            np.minimum(abs(z.real), abs(z.imag)) < 1e-20
        )
        is_pole = np.isin(z, self.poles) | (self.has_gamma_poles & (z == -np.abs(np.rint(z.real))))
        return np.asarray(is_pole | is_kink | (np.abs(z.imag) > self.highest))


def shrinking_reach(power: float) -> Reach:
    return lambda z, first: np.asarray(fixed_reach(z, first) / np.maximum(np.abs(z), 1) ** power)


def elementary(name: str, where: Points | None = None) -> Case:
    marks = [1, -1, 1j, -1j, np.pi, np.pi / 2, np.pi * 1j, np.pi / 2 * 1j, 0.5, 710, -745]
    return Case(
        f"{name}(z)",
        ("z",),
        where or of_one(marks, [0.5, 20]),
        True,
        poles=(1, -1, 1j, -1j),
        highest=2.0**50 if name in ("exp2", "exp10") else np.inf,
    )


def special(
    name: str, where: Points, reach: Reach = fixed_reach, poles: tuple[complex, ...] = ()
) -> Case:
    return Case(f"{name}(z)", ("z",), where, reach=reach, poles=poles)


def bessel(name: str, *, real: bool = False) -> Case:
    is_spherical, is_scaled = name.startswith("spherical"), name.endswith("e")
    return Case(
        f"{name}(v, z)",
        ("v", "z"),
        points.of_bessel(whole=is_spherical, real=real),
        is_holomorphic=name not in ("jve", "yve", "ive"),
        derivatives=("1", "2") if is_spherical else ("1", "v") if is_scaled else ("1", "2", "v"),
    )


ELEMENTARY = (
    "exp exp2 exp10 log log2 log10 sqrt sin cos tan sinh cosh tanh sinpi cospi "
    "asin acos atan asinh acosh atanh"
)
ERROR_FUNCTIONS = "wofz erf erfc erfcx erfi dawsn ndtr fresnel_s fresnel_c"
HANKEL = "hankel1 hankel2 hankel1e hankel2e"
BESSEL = f"jv yv iv kv jve yve ive kve {HANKEL} spherical_jn spherical_yn spherical_in spherical_kn"
GAMMA_POINTS = of_one(
    [1, 2, -1, -2, -7, -150, 171.6, 1.4616321449683622, -0.5040830082644554], [8, 1.25]
)
INTEGRAL_POINTS = of_one(
    [0.3725074107813666, 0.6165054856207162, 3.3841804225511862, 716, -716], [42, 1e6]
)
PAIR = ("w", "z")

CASES: dict[str, Case] = {
    "product": Case("w*z", PAIR, points.of_two, True, derivatives=("1",)),
    "quotient": Case("w/z", PAIR, points.of_two, True),
    "pow": Case("z**w", ("z", "w"), points.of_power, True),
    "xlogy": Case("xlogy(w, z)", ("z", "w"), points.of_power, True),
    "xlog1py": Case("xlog1py(w, z)", ("z", "w"), points.of_power, True, poles=(-1,)),
    "expm1": elementary("expm1", points.along_curve(lambda y: -np.log1p(-2 * np.sin(y / 2) ** 2))),
    "log1p": elementary("log1p", points.along_curve(lambda y: -y * y / (1 + np.sqrt(1 - y * y)))),
    **{name: elementary(name) for name in ELEMENTARY.split()},
    **{f"real_{name}": bessel(name, real=True) for name in HANKEL.split()},
    "sph_harm_y": Case(
        "sph_harm_y(n, m, theta, phi)",
        ("n", "m", "theta", "phi"),
        points.of_harmonic,
        reach=lambda theta, n: np.asarray(np.minimum(np.abs(np.sin(theta)) / 8, 1 / (abs(n) + 1))),
        variable="theta",
        derivatives=("1",),
    ),
    **{
        name: special(
            name, of_one([0.125, 0.25, 26.6, 26.6j], [8, 6.28, 11.3, 6.38]), shrinking_reach(1)
        )
        for name in ERROR_FUNCTIONS.split()
    },
    **{
        name: Case(f"{name}(z)", ("z",), GAMMA_POINTS, is_relative=True, has_gamma_poles=True)
        for name in ("gamma", "rgamma", "loggamma")
    },
    "digamma": Case("digamma(z)", ("z",), GAMMA_POINTS, has_gamma_poles=True),
    **{name: special(name, INTEGRAL_POINTS) for name in ("exp1", "expi", "si", "ci", "shi", "chi")},
    "zeta": special("zeta", points.of_zeta, poles=(1,)),
    "lambertw": Case("lambertw(z, k)", ("z", "k"), points.of_lambert, is_relative=True),
    **{name: bessel(name) for name in BESSEL.split()},
    **{
        name: special(
            name,
            of_one([-2.338107410459767, -1.018792971647471, 104], [2, 10.9]),
            shrinking_reach(0.5),
        )
        for name in ("airy_ai", "airy_aip", "airy_bi", "airy_bip")
    },
}


def label_of(name: str) -> str:
    """As the tables in the manual name a case."""
    if name.startswith("real_"):
        return f"`{name.removeprefix('real_')}`, real x"
    return f"`{CASES[name].formula if name in ('product', 'quotient') else name}`"
