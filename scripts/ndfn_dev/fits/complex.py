"""The constants of the complex functions, which their careful paths share."""

from mpmath import mp

from ndfn_dev.fits import Constant
from ndfn_dev.fits.core import MARGIN, odd_fit

FITS = [odd_fit("small_atan", mp.atan, MARGIN / 16, 2.0**-63, 2.0**-63)]

CONSTANTS = [
    Constant("quarter_turn", "pi / 2 to 159 bits.", mp.pi / 2, (53, 53)),
    Constant("inverse_pi", "1 / pi.", 1 / mp.pi),
    Constant("inverse_root_pi", "1 / sqrt(pi).", 1 / mp.sqrt(mp.pi)),
    Constant("log_two", "log(2).", +mp.ln2),
    Constant("log_two_pi", "log(2 pi).", mp.log(2 * mp.pi)),
    Constant("euler_gamma", "Euler's constant.", +mp.euler),
    Constant("inverse_e", "1 / e.", 1 / mp.e),
    Constant("root_half", "sqrt(1 / 2).", mp.sqrt(0.5)),
    Constant("airy_at_zero", "Ai(0).", mp.airyai(0)),
    Constant("airy_fall_at_zero", "-Ai'(0).", -mp.airyai(0, 1)),
    *(Constant(f"atan_{k}", f"atan({k} / 8).", mp.atan(mp.mpf(k) / 8)) for k in range(1, 9)),
]
