"""The polynomials that only f32 regions use."""

from mpmath import mp

from ndfn_dev.remez import Fit

LOG_ERROR = 2.0**-29

FITS = [
    Fit(
        "f32_log_series",
        "log(1 + r) = r + r^2 p(r); the error is relative",
        lambda r: (mp.log1p(r) - r) / r**2,
        # The ends are 17/16 * 7/8 - 1 and 21/16 * 13/16 - 1, from f32_log_table.
        (-9 / 128, 17 / 256),
        LOG_ERROR,
        LOG_ERROR,
        weight=lambda r: r**2 / abs(mp.log1p(r)),
    ),
]
