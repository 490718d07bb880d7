"""How many elements need the careful path, wherever the arguments lie."""

import numpy as np
import pytest

from ndfn_dev import cells, command

FUNCTIONS = command.functions()
POINTS_IN_A_CELL = 8
BOUND = 0.01
# The saddles of their integrals serve where parameters are huge, and have no kernel.
BOUNDS_WITH_HUGE_PARAMETERS = {"hyp1f1": 0.03, "hyp2f1": 0.18, "hyperu": 0.18}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_few_elements_of_the_speed_map_are_careful(name):
    function = FUNCTIONS[name]
    arguments = cells.draw(function, cells.cells_of(function), POINTS_IN_A_CELL)
    for dtype in command.PRECISIONS:
        values, careful = command.evaluate(name, cells.stored(function, arguments, dtype), dtype)
        assert careful / values.size <= BOUNDS_WITH_HUGE_PARAMETERS.get(name, BOUND), dtype


@pytest.mark.parametrize("name", BOUNDS_WITH_HUGE_PARAMETERS)
def test_few_elements_are_careful_with_moderate_parameters(name):
    function = FUNCTIONS[name]
    arguments = np.array(cells.draw(function, cells.cells_of(function), POINTS_IN_A_CELL))
    moderate = arguments[:, (np.abs(arguments[:-1]) < 1000).all(axis=0)]
    values, careful = command.evaluate(name, moderate, "float64")
    assert careful / values.size <= 2 * BOUND


@pytest.mark.parametrize("name", FUNCTIONS)
def test_special_values_are_never_careful(name):
    cases = [arguments for _, arguments in cells.with_special_values(FUNCTIONS[name], 64)]
    _, careful = command.evaluate(name, list(np.hstack(cases)), "float64")
    assert careful == 0, f"scripts/speed_map.py {name} --only holes shows which"


@pytest.mark.parametrize("dtype", command.PRECISIONS)
@pytest.mark.parametrize("name", ["log", "y1", "ndtri", "xlogy", "hypot", "gammainc"])
def test_other_special_values_among_nan_are_settled_too(name, dtype):
    rng = np.random.default_rng(1)
    arguments = FUNCTIONS[name].sample(rng, 1 << 14, dtype)
    arguments[-1][::3] = np.nan
    arguments[-1][700:1000] = rng.choice([0, -3, np.inf], 300)
    arguments[0][800:850] = np.inf
    values, careful = command.evaluate(name, arguments, dtype)
    alone, _ = command.evaluate(name, [a[700:850] for a in arguments], dtype)
    assert careful == 0
    assert values[700:850].tobytes() == alone.tobytes()
    assert np.isnan(values[1002::3]).all()


def uniform(low, high):
    return np.random.default_rng(0).uniform(low, high, 500)


@pytest.mark.parametrize(
    ("name", "variable", "arguments"),
    [
        ("hyp1f1", "", [uniform(100, 300), 20.5, uniform(-300, -100)]),
        ("hyp1f1", "x", [uniform(-100, -10), -0.25, uniform(60, 100)]),
        ("hyp1f1", "", [-189, 22, uniform(700, 1000)]),
        ("hyp1f1", "a", [-55.869, 2, uniform(0, 280)]),
        ("hyp1f1", "b", [-55.869, 2, uniform(0, 280)]),
        ("hyperu", "", [uniform(-5.5, -5.2), 2.5, uniform(20, 30)]),
        ("hyperu", "", [uniform(-0.5, -0.2), 1.5, uniform(3, 10)]),
        ("hyperu", "", [uniform(-10, -1), uniform(40, 100), 3]),
        ("hyp2f1", "", [uniform(-0.06, -0.01), 5e-4, -5e-7, -500]),
        ("modstruve", "", [uniform(-2000, -1000), 700]),
        ("binom", "", [-70, np.rint(uniform(40, 1000))]),
        ("binom", "", [-70, np.rint(uniform(-1000, -110))]),
        ("hyp0f1", "b", [2.5, uniform(-1e4, -1e3)]),
        ("log_iv", "", [uniform(-1.9, -1.1), 0.01]),
        ("eval_gegenbauer", "", [60, uniform(-9, -7), 0.98]),
        ("stdtr", "df", [4e5, uniform(-4, 4)]),
        ("stdtrit", "df", [5000, uniform(0, 1)]),
        ("fdtrc", "dfd", [3, 5000, uniform(0, 6)]),
        ("fdtr", "dfn", [1e6, 7, uniform(0.2, 6)]),
        ("log_gammainc", "a", [uniform(0.5, 3), 0]),
        ("gammaincinv", "p", [uniform(0.5, 3), 0]),
    ],
)
def test_cases_that_cancel_or_are_undefined_stay_in_the_lanes(name, variable, arguments):
    arrays = [np.broadcast_to(argument, 500) for argument in arguments]
    _, careful = command.evaluate(name, arrays, "float64", variable=variable)
    assert careful <= BOUND * 500
