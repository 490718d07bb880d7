"""The derivatives' limits in the elementary and information families, and of j0 to yn."""

import numpy as np
import pytest
from numpy import inf, nan, pi

from support import assert_derivatives

# Removable singularities, poles, edges, infinities and stationary points: what differences miss.
LIMITS = {
    "j0 x": [(0, 0), (inf, 0)],
    "j1 x": [(0, 0.5), (inf, 0)],
    "y0 x": [(0, inf), (inf, 0)],
    "y1 x": [(0, inf), (-0.0, inf), (inf, 0)],
    "jn x": [(0, 0, 0), (1, 0, 0.5), (2, 0, 0), (5, inf, 0)],
    "yn x": [(0, 0, inf), (3, 0, inf), (3, inf, 0)],
    "sinpi x": [(0.5, 0), (1, -pi)],
    "cospi x": [(0, 0), (3, 0)],
    "asin x": [(-1, inf), (1, inf)],
    "acos x": [(-1, -inf), (1, -inf)],
    "atan x": [(-inf, 0), (inf, 0)],
    "atan2 y": [(0, -2, -0.5), (inf, 1, 0), (1, inf, 0), (0, 0, nan)],
    "tanh x": [(-inf, 0), (inf, 0)],
    "asinh x": [(inf, 0)],
    "acosh x": [(1, inf), (inf, 0)],
    "atanh x": [(-1, inf), (1, inf)],
    "log x": [(0, inf), (-0.0, inf), (inf, 0)],
    "log1p x": [(-1, inf), (inf, 0)],
    "logaddexp x": [(-inf, 1, 0), (1, -inf, 1), (inf, 1, 1)],
    "sqrt x": [(0, inf), (-0.0, inf), (inf, 0)],
    "rsqrt x": [(0, -inf), (inf, 0)],
    "cbrt x": [(0, inf), (-inf, 0)],
    "hypot x": [(0, 0, 0), (0, 2, 0), (-inf, 2, -1), (2, inf, 0)],
    "pow x": [
        (0, 0, 0),
        (0, 0.5, inf),
        (0, 1, 1),
        (0, 2, 0),
        (inf, 1, 1),
        (inf, 0.5, 0),
        (0.5, inf, 0),
    ],
    "pow y": [(0, 2, 0), (1, inf, 0), (inf, -1, 0), (0.5, inf, 0), (-2, 2, nan)],
    "expit x": [(-inf, 0), (inf, 0)],
    "log_expit x": [(-inf, 1), (inf, 0)],
    "logit p": [(0, inf), (-0.0, inf), (1, inf)],
    "exprel x": [(0, 0.5), (-inf, 0), (inf, inf)],
    "sinc x": [(0, 0), (inf, 0)],
    "entr p": [(0, inf), (inf, -inf)],
    "xlogy y": [(0, 0, 0), (0, -1, 0), (2, 0, inf)],
    "xlog1py y": [(0, -1, 0), (2, -1, inf)],
    "rel_entr x": [(0, 1, -inf), (1, 0, inf)],
    "rel_entr y": [(0, 0, 0), (0, 1, 0), (1, 0, -inf)],
    "kl_div x": [(2, 2, 0), (0, 1, -inf)],
    "kl_div y": [(2, 2, 0), (0, 0, 1), (2, inf, 1)],
    "boxcox x": [(2, 0, 0.5), (0, 0.5, inf), (0, 1, 1), (0, 2, 0)],
    "boxcox lmbda": [(2, 0, np.log(2) ** 2 / 2), (0, 2, 0.25), (1, 3, 0), (inf, -2, 0.25)],
    "inv_boxcox y": [
        (1, 0, np.e),
        (-2, 0.5, 0),
        (-1, 1, 1),
        (-0.5, 2, inf),
        (inf, 2, 0),
        (-inf, 0, 0),
    ],
    "inv_boxcox lmbda": [
        (2, 0, -2 * np.e**2),
        (0, 3, 0),
        (-2, 0.5, 0),
        (-1, 1, -1),
        (-0.5, 2, -inf),
    ],
    "huber delta": [(2, 2, 0), (0, -3, 3), (inf, 1, 0)],
    "huber r": [(2, 0, 0), (0, 3, 0), (2, -inf, -2)],
    "pseudo_huber delta": [(0, -3, 3), (0, 0, 0), (2, 0, 0), (inf, 1, 0), (1, inf, inf)],
    "pseudo_huber r": [(0, 0, 0), (2, 0, 0), (0, 3, 0), (inf, 3, 3), (2, -inf, -2)],
}


@pytest.mark.parametrize("rule", LIMITS)
def test_limits(rule):
    assert_derivatives(*rule.split(), LIMITS[rule])
