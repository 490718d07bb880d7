"""How many elements need the careful path, wherever the arguments lie."""

import numpy as np
import pytest

from ndfn_dev import cells, command

FUNCTIONS = command.functions()
POINTS_IN_A_CELL = 8
USUAL_BOUND = 0.01
# hyp1f1 has no vector method where it oscillates at large a and x.
BOUNDS = {"hyp1f1": 0.02}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_few_elements_of_the_speed_map_are_careful(name):
    function = FUNCTIONS[name]
    arguments = cells.draw(function, cells.cells_of(function), POINTS_IN_A_CELL)
    for dtype in command.PRECISIONS:
        values, careful = command.evaluate(name, cells.stored(function, arguments, dtype), dtype)
        assert careful / values.size <= BOUNDS.get(name, USUAL_BOUND), dtype


@pytest.mark.parametrize("name", FUNCTIONS)
def test_special_values_are_never_careful(name):
    cases = [arguments for _, arguments in cells.with_special_values(FUNCTIONS[name], 64)]
    _, careful = command.evaluate(name, list(np.hstack(cases)), "float64")
    assert careful == 0, f"scripts/speed_map.py {name} --only holes shows which"
