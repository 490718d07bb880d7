"""The lengths of the series and recurrences for I and K, each at its region's worst edge."""

from functools import cache, partial

from mpmath import mp

from ndfn_dev.lengths import figures, require
from ndfn_dev.remez import Real

(RADIUS,) = figures("modified_bessel/forms.hpp", r"debye_radius = (\d+);")
ORDERS = (-0.5, -0.25, 0.001, 0.25, 0.5)  # of mu

bessel_k = cache(mp.besselk)


@cache
def term_sizes(v: float, z: float) -> list[Real]:
    """Of the power series, to far beyond any kernel's last term."""
    sizes = [mp.one]
    for k in range(1, 120):
        sizes.append(sizes[-1] * z / (k * abs(v + k)))
    return sizes


def ascending_error(v: float, z: float, last: int) -> Real:
    sizes = term_sizes(v, z)
    return mp.fsum(sizes[last + 1 :]) / mp.fsum(sizes)


def any_order_error(last: int) -> Real:
    """On Debye's circle, at orders beside the poles and between them."""
    orders = [fraction - n for n in range(int(RADIUS)) for fraction in (-0.5, -1e-9)]
    return max(ascending_error(v, (RADIUS**2 - v * v) / 4, last) for v in orders)


@cache
def debye_polynomial(k: int) -> list[Real]:
    """The coefficients of U_k(p) / p^k in p^2, constant term first (DLMF 10.41.9)."""
    if k == 0:
        return [mp.one]
    result = [mp.zero] * (k + 1)
    for j, c in enumerate(debye_polynomial(k - 1)):
        power = mp.mpf(k - 1 + 2 * j)
        result[j] += c * (power / 2 + 1 / (8 * (power + 1)))
        result[j + 1] -= c * (power / 2 + 5 / (8 * (power + 3)))
    return result


def debye_error(s: float, terms: int) -> Real:
    """The first term left out, at the worst p."""
    coefficients = debye_polynomial(terms)[::-1]
    return max(abs(mp.polyval(coefficients, p * p)) for p in mp.linspace(0, 1, 33)) / s**terms


def hankel_error(x: int, terms: int) -> Real:
    """The first term left out, at orders 0 and 1."""

    def ratio(n: int, k: int) -> Real:
        return mp.mpf(4 * n * n - (2 * k - 1) ** 2) / (8 * k * x)

    return max(abs(mp.fprod(ratio(n, k) for k in range(1, terms + 1))) for n in (0, 1))


def temme_series_error(order: float, last: int) -> Real:
    """Of K_mu and K_(mu + 1) at x = 1."""
    mu = mp.mpf(order)
    p, q = 2**mu * mp.gamma(1 + mu) / 2, 2**-mu * mp.gamma(1 - mu) / 2
    f = (p - q) / mu
    first, second = f, p
    for k in range(1, last + 1):
        c = 1 / (4 * k * (k * k - mu * mu))
        f, p, q = (k * f + p + q) * c, p * (k + mu) * c, q * (k - mu) * c
        first, second = first + f, second + p - k * f
    return max(abs(first / bessel_k(mu, 1) - 1), abs(2 * second / bessel_k(mu + 1, 1) - 1))


@cache
def backward_pair(mu: Real, x: Real, start: int) -> tuple[Real, Real]:
    """K_mu and K_(mu + 1), times e^x sqrt(2 x / pi)."""
    u, w_u, total = mp.one, mp.zero, mp.zero
    for k in range(start, 0, -1):
        w = (k - 0.5) ** 2 - mu * mu
        u, w_u = 2 * (x + k) * u - w_u, w * u
        total = u + w / k * total
    return u / total, (u + ((mu + 0.5) * u - w_u) / x) / total


def backward_error(x: float, start: int) -> Real:
    """Against a start twice as high as the kernel's. At mu = 1/2 the recurrence is exact."""
    errors = []
    for mu in map(mp.mpf, (-0.25, 0, 0.25)):
        found = backward_pair(mu, mp.mpf(x), start)
        true = backward_pair(mu, mp.mpf(x), round(320 / x + 19))
        errors += [abs(a / b - 1) for a, b in zip(found, true, strict=True)]
    return max(errors)


def check_backward(grade: str, a: float, b: float, bits: int) -> None:
    """The recurrence starts at a / x + b, rounded."""
    # The least x that rounds to each start has the largest error.
    starts = (*range(round(a / RADIUS + b), 30), 40, 54, 100, 168)
    edges = [a / (start + 0.5 - b) for start in starts]
    for low, high in (1, 4), (4, RADIUS):
        points = [low, *(x * (1 + 1e-9) for x in edges if low < x < high), high]
        _, x = max((backward_error(x, round(a / x + b)), x) for x in points)
        what = f"{grade} start for {low} <= x <= {high:g}, worst at {x:.3g}"
        require(what, partial(backward_error, x), round(a / x + b), bits)


def check() -> None:
    by_grade = r"G == Grade::single \? (\d+) : (\d+);"
    single, full = map(int, figures("modified_bessel/kernel_first_kind.hpp", by_grade))
    (least,) = figures("modified_bessel/kernel_first_kind.hpp", r"least_series_order = (\S+);")
    at_corner = partial(ascending_error, least, RADIUS**2 / 4)
    require("single last term of the power series", at_corner, single, 29)
    require("full last term of the power series", at_corner, full, 56)
    (last,) = map(int, figures("modified_bessel/kernel_any_order.hpp", r"series_term = (\d+);"))
    require("last term of the power series at any order", any_order_error, last, 56)

    single, full = map(int, figures("modified_bessel/kernel_debye.hpp", by_grade))
    require("single terms of Debye's expansion", partial(debye_error, RADIUS), single, 34)
    require("full terms of Debye's expansion", partial(debye_error, RADIUS), full, 50)
    (far,) = figures("modified_bessel/kernel_debye.hpp", r"far_debye_radius = (\d+);")
    require("terms of Debye's expansion far out", partial(debye_error, far), single, 55)

    single, full = map(int, figures("modified_bessel/kernel_order01.hpp", r"Fit<(\d+), (\d+)>"))
    for x, terms, bits in (32, single, 30), (32, full, 45), (52, full, 53):
        require(f"terms of Hankel's expansion at {x}", partial(hankel_error, x), terms, bits)

    path = "modified_bessel/kernel_temme.hpp"
    (last,) = map(int, figures(path, r"near_pair.*?i <= (\d+);"))
    for mu in ORDERS:
        what = f"last term of Temme's series, mu = {mu}"
        require(what, partial(temme_series_error, mu), last, 55)
    start = r"mul_add\(inverse, ([\d.]+), ([\d.]+)\)"
    single_a, single_b, full_a, full_b = figures(path, f"{start} : {start}")
    check_backward("single", single_a, single_b, 29)
    check_backward("full", full_a, full_b, 53)
    dual_a, dual_b = figures(path, f"depth = {start};")
    check_backward("dual", dual_a, dual_b, 41)
