"""The polynomials of the elementary functions."""

from mpmath import mp

from ndfn_dev.remez import Fit

FITS = [
    Fit(
        "log_series",
        "log((1 + s) / (1 - s)) = 2 s + s z p(z), with z = s^2; the error is relative",
        lambda z: (2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 2) / z,
        (0, (3 - 2 * mp.sqrt(2)) ** 2 * mp.mpf("1.0001")),
        2.0**-36,
        2.0**-57,
        weight=lambda z: z / 2,
    ),
]
