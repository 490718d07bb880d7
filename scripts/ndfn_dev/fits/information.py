"""The polynomials and constants of the information functions and their derivatives."""

from mpmath import mp

from ndfn_dev.fits import Constant
from ndfn_dev.fits.core import LOG_SINGLE, log_fit
from ndfn_dev.remez import Fit

# The difference of two encodings is within 0.0861 of the binary logarithm of the numbers' ratio.
LARGEST_RATIO = 2 ** mp.mpf("0.5862")
SINGLE, DERIVATIVE = 2.0**-30, 2.0**-52

FITS = [
    log_fit("log_ratio_series", (0, ((LARGEST_RATIO - 1) / (LARGEST_RATIO + 1)) ** 2), LOG_SINGLE),
    Fit(
        "exprel_derivative_series",
        "exprel'(x) = p(x)",
        lambda x: mp.hyp1f1(2, 3, x) / 2,
        (-0.5, 0.5),
        SINGLE,
        DERIVATIVE,
    ),
    Fit(
        "sinc_derivative_series",
        "sinc'(x) = x p(x^2)",
        lambda z: (mp.cospi(mp.sqrt(z)) - mp.sincpi(mp.sqrt(z))) / z,
        (0, 1 / 16),
        SINGLE,
        DERIVATIVE,
    ),
]

CONSTANTS = [Constant("euler", "The base of the natural logarithm.", +mp.e, (53, 53))]
