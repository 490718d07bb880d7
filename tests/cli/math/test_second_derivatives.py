"""The second derivatives: which exist, their accuracy, and their limits."""

import itertools

import numpy as np
import pytest
from numpy import inf, nan, pi

from ndfn_dev import command, second_samples
from support import run

FUNCTIONS = command.functions()
SIZES = np.array([0, 5e-324, 0.5, 1, 2, 1e300, inf])
FEW_SIZES = np.array([0, 1, inf])
USUAL_POINTS = 4000
CAREFUL_BOUND = 0.01
# Their first derivatives leave about 0.8% each to the careful path, where they are subnormal.
CAREFUL_BOUNDS = {"log_gammainc": 0.025}


def cases(has_rule):
    return [
        pytest.param(function, pair, id=f"{function.family}.{name}.{'.'.join(pair)}")
        for name, function in FUNCTIONS.items()
        for pair in second_samples.all_pairs(function)
        if second_samples.has_rule(function, pair) == has_rule
    ]


def test_every_pair_of_variables_is_checked():
    for function in FUNCTIONS.values():
        variables = {a.name for a in function.arguments if not a.whole and not a.parameter}
        wanted = [pair for pair in second_samples.all_pairs(function) if variables >= set(pair)]
        assert wanted, function.name
        assert set(wanted) <= set(second_samples.pairs_of(function)), function.name


@pytest.mark.parametrize(("function", "pair"), cases(has_rule=True))
def test_stored_sample(function, pair):
    sample = second_samples.stored(function, pair)
    fused = set()
    for simd in command.simd_targets():
        results = sample.evaluate(simd)
        shares = sample.shares(results)
        assert shares.max() <= 1, (simd, sample.rows[:, shares.argmax()].tolist())
        if simd != "baseline":
            fused.add(results.tobytes())
    assert len(fused) <= 1


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=lambda f: f"{f.family}.{f.name}")
def test_nan_where_undefined_and_numbers_from_kernels_on_the_working_range(function):
    arity = len(function.arguments)
    sizes = SIZES if arity < 4 else FEW_SIZES
    extremes = np.transpose(list(itertools.product([nan, *sizes, *-sizes], repeat=arity)))
    undefined = extremes[:, np.isnan(command.evaluate(function.name, extremes, "float64")[0])]
    usual = function.sample(np.random.default_rng(6), USUAL_POINTS, "float64")
    for pair in second_samples.pairs_of(function):
        defined = ~np.isnan(command.evaluate_second(function, pair, undefined)[0])
        assert not defined.any(), (pair, undefined.T[defined].tolist())
        results, careful = command.evaluate_second(function, pair[::-1], usual)
        assert np.isfinite(results).all(), pair
        assert careful <= CAREFUL_BOUNDS.get(function.name, CAREFUL_BOUND) * USUAL_POINTS, pair


@pytest.mark.parametrize(("function", "pair"), cases(has_rule=False))
def test_a_pair_without_a_rule_is_refused(function, pair):
    names = [argument.name for argument in function.arguments]
    formula = f"deriv(deriv({function.name}({', '.join(names)}), {pair[0]}), {pair[1]})"
    done = run("eval", formula, *(f"{name}=1.0" for name in names))
    assert done.returncode == 2
    # Of a real argument, jve and yve are jv and yv.
    name = {"jve": "jv", "yve": "yv"}.get(function.name, function.name)
    assert f"{name} has no second derivative" in done.stderr.decode()


# Removable singularities, poles, edges, infinities and exact zeros: what differences miss. Each
# case is the arguments, and then the second derivative.
LIMITS = {
    "j0 x x": [(0, -0.5), (inf, 0)],
    "j1 x x": [(0, 0), (1e-200, -3.75e-201), (-inf, 0)],
    "y0 x x": [(0, -inf), (inf, 0)],
    "y1 x x": [(0, -inf), (5e-324, -inf)],
    "jn x x": [(0, 0, -0.5), (1, 0, 0), (2, 0, 0.25), (3, 0, 0), (2, inf, 0)],
    "jv x x": [(0.5, 0, -inf), (1.5, 0, inf), (-2, 0, 0.25), (-0.5, 0, inf), (-1.5, 0, -inf)],
    "jv v x": [(2, 0, 0), (2, -1, nan)],
    "yv v x": [(0, 1e-100, pi / 4 * 1e-100)],
    "spherical_jn x x": [(0, 0, -1 / 3), (1, 0, 0), (2, 0, 2 / 15)],
    "jinc x x": [(0, -0.25), (inf, 0)],
    "i0 x x": [(0, 0.5), (-inf, inf)],
    "i1 x x": [(0, 0), (-inf, -inf)],
    "i0e x x": [(0, 1.5), (inf, 0), (1e100, 0.75e-250 / np.sqrt(2 * pi))],
    "i1e x x": [(0, -1), (-0.0, 1), (-inf, 0)],
    "k0e x x": [(0, inf), (inf, 0), (1e100, 0.75e-250 * np.sqrt(pi / 2))],
    "iv x x": [(2, 0, 0.25), (0.5, 0, -inf), (1, inf, inf), (-1e7 - 0.5, 1, nan)],
    "kv v x": [(0, 2, 0)],
    "log_iv x x": [(0, 0, 0.5), (1, 0, -inf), (0, 1e100, 0.5e-200), (1, inf, 0)],
    "log_kv x x": [(0.5, 4, 1 / 32), (0.5, 1e6, 0.5e-12)],
    "spherical_in x x": [(0, 0, 1 / 3), (2, 0, 2 / 15)],
    "airy_ai x x": [(0, 0), (inf, 0), (-inf, nan)],
    "airy_aip x x": [(inf, 0)],
    "gamma x x": [(0, inf), (-0.0, -inf), (-1, nan)],
    "rgamma x x": [(0, 2 * np.euler_gamma), (-1, 2 - 2 * np.euler_gamma), (inf, 0)],
    "beta a a": [(2, 1, 0.25), (-2, 1, -0.25)],
    "beta a b": [(1e-200, 1e-200, 2.4041138063191885), (-1 + 1e-9, 1e-9, nan)],
    "poch x x": [(3.5, 0, 0), (3.5, 1, 0), (0, 2, 2), (-1, 2, 2), (-2, 3, -6)],
    "binom n n": [(7.5, 1, 0), (0, 2, 1), (1, 2, 1), (3, -1, 0)],
    "gammainc x x": [(0.5, 0, -inf), (1, 0, -1), (1.5, 0, inf), (2, 0, 1), (3, 0, 0), (3, 2, 0)],
    "gammainc a x": [(2, 0, 0), (2, inf, 0)],
    "log_gammaincc x x": [(1, 1e3, 0), (2, 1e8 - 1, -1e-16), (2, 0, -1)],
    "gammaincinv p p": [(1, 0.5, 4), (2, 0, nan)],
    "betainc x x": [(1, 3, 0, -6), (2, 3, 0, 12), (3, 1, 1, 6), (3, 2, 1, -12), (1, 1, 0.3, 0)],
    "chdtr x x": [(2, 0, -0.25), (4, 0, 0.25)],
    "stdtr t t": [(3, 0, 0), (3, inf, 0), (inf, 1, -np.exp(-0.5) / np.sqrt(2 * pi))],
    "stdtrit p p": [(3, 0.5, 0), (3, 0, -inf), (3, 1, inf)],
    "fdtr x x": [(2, 4, 0, -1.5), (4, 4, 0, 6), (4, 4, inf, 0)],
    "pdtr m m": [(0, 0, 1), (1, 0, -1), (2, 0, 0), (2, 2, 0)],
    "bdtr p p": [(0, 4, 0, 12), (1, 4, 0, -12), (3, 4, 1, -12), (4, 4, 0.5, 0)],
    "erf x x": [(0, 0), (inf, 0)],
    "erfcx x x": [(0, 2), (-inf, inf), (inf, 0), (1e100, 2e-300 / np.sqrt(pi))],
    "dawsn x x": [(0, 0), (inf, 0), (-1e100, -1e-300)],
    "log_ndtr x x": [(-inf, -1), (0, -2 / pi), (inf, 0)],
    "owens_t h h": [(0, 2, -1 / pi), (inf, 1, 0)],
    "ndtri p p": [(0, -inf), (0.5, 0), (1, inf)],
    "ndtri_exp y y": [(-inf, 0), (0, inf)],
    "expi x x": [(0, -inf), (1, 0), (-inf, 0), (inf, inf)],
    "expn x x": [(2, 0, inf), (4, 0, 1)],
    "shi x x": [(0, 0), (-inf, -inf)],
    "si x x": [(0, 0), (inf, 0)],
    "fresnel_s x x": [(0, 0), (1e200, pi * 1e200), (inf, nan)],
    "fresnel_c x x": [(1, -pi), (1e200, 0)],
    "spence x x": [(0, inf), (1, 0.5), (inf, 0)],
    "ellipk m m": [(0, 9 * pi / 64), (1, inf), (-inf, 0)],
    "ellipe m m": [(0, -3 * pi / 64), (1, -inf), (-inf, 0)],
    "ellipkinc m m": [(0, 0.5, 0), (pi, 0, 9 * pi / 32), (2, 1, inf)],
    "ellipj_sn u m": [(0, 0.5, 0), (20, 1, -40 * np.exp(-40)), (20, 1 - 1e-15, nan)],
    "elliprf x x": [(1, 1, 1, 0.15), (0, 1, 1, inf), (inf, 1, 1, 0)],
    "elliprd x y": [(1, 1, 1, 3 / 28)],
    "elliprj p p": [(1, 1, 1, 1, 6 / 7)],
    "elliprg x x": [(1, 0, 0, -0.125), (0, 1, 1, -inf)],
    "zeta s s": [(0, -2.0063564559085849), (1, nan), (inf, 0)],
    "hurwitz_zeta q q": [(2, 1, pi**4 / 15), (2, 0, inf), (2, inf, 0)],
    "lambertw x x": [(0, -2), (inf, 0)],
    "wrightomega x x": [(1, 0.125), (-inf, 0), (inf, 0)],
    "hyp0f1 x x": [(2, 0, 1 / 6), (-0.5, 0, -4)],
    "hyp0f1 b x": [(2, 0, -0.25), (3220, 4.25e6, -inf)],
    "hyp2f1 x x": [(1, 2, 3, 0, 1), (-1, 2, 3, 0.5, 0), (-2, 1, 1, 7, 2), (1, 1, 1, 0.5, 16)],
    "hyperu x x": [(1, 2, 2, 0.25), (-2, 3, 5, 2), (1, 1, inf, 0)],
    "pbdv x x": [(0, 0, -0.5), (1, 0, 0), (2, inf, 0)],
    "struve x x": [(0, 0, 0), (1, 0, 4 / (3 * pi)), (2, 0, 0), (0.5, 0, inf)],
    "ber x x": [(0, 0)],
    "bei x x": [(0, 0.5)],
    "ker x x": [(0, inf), (inf, 0)],
    "polylog x x": [(2, 0, 0.5), (1, 0.5, 4), (2, 1, inf)],
    "fermi_dirac x x": [(0, 0, 0.25), (1, inf, 1), (2, -inf, 0)],
    "chndtr x x": [(0, 2, 0, -0.25), (inf, 3, 1, 0)],
    "nctdtr t t": [(3, 0, 0, 0), (3, 1, inf, 0)],
    "hyp1f1 x x": [(2, 3, 0, 0.5), (-1, 3, 5, 0), (-2, -2, 7, 1)],
    "eval_legendre x x": [(0, 0.3, 0), (1, 0.3, 0), (2, 0.3, 3), (3, 1, 15), (-4, -1, -15)],
    "eval_chebyt x x": [(3, 1, 24), (2, inf, 4)],
    "eval_hermite x x": [(1, 5, 0), (2, inf, 8), (3, 0, 0)],
    "lpmv x x": [(0, 3, 1, 15), (2, 2, 1, -6), (2, 3, 1, -90), (4, 4, -1, 840), (1, 1, 1, inf)],
    "expit x x": [(0, 0), (inf, 0)],
    "logit p p": [(0, -inf), (0.5, 0), (1, inf)],
    "exprel x x": [(0, 1 / 3), (-inf, 0), (inf, inf)],
    "sinc x x": [(0, -pi * pi / 3), (1, 2), (inf, 0)],
    "xlogy y y": [(0, 0, 0), (0, -1, 0), (2, 0, -inf)],
    "boxcox lmbda lmbda": [(np.e, 0, 1 / 3), (0, 2, -0.25), (1, 3, 0)],
    "inv_boxcox y y": [(1, 0, np.e), (-2, 0.5, 0.5), (-1, 1, 0)],
    "inv_boxcox lmbda lmbda": [(1, 0, 11 / 12 * np.e), (0, 3, 0)],
    "huber r r": [(2, 2, 1), (2, -3, 0)],
    "pseudo_huber r r": [(2, 0, 1), (inf, 3, 1), (2, inf, 0), (0, 0, nan)],
    "asin x x": [(-1, -inf), (1, inf)],
    "atan2 y x": [(0, 0, nan), (2, 2, 0), (inf, 1, 0)],
    "sqrt x x": [(0, -inf), (-0.0, -inf), (inf, 0)],
    "pow x x": [(0, 0, 0), (0, 1, 0), (0, 1.5, inf), (0, 2, 2), (0, 3, 0), (-2, 3, -12)],
    "pow x y": [(0, 2, 0), (2, 0, 0.5), (-2, 2, nan)],
    "hypot x x": [(0, 0, nan), (0, 2, 0.5), (2, 0, 0), (inf, 1, 0)],
}


@pytest.mark.parametrize("rule", LIMITS)
def test_limits(rule):
    name, first, second = rule.split()
    *arguments, expected = np.transpose(np.array(LIMITS[rule], float))
    results, _ = command.evaluate_second(FUNCTIONS[name], (first, second), arguments)
    np.testing.assert_allclose(results, expected, rtol=1e-12)
