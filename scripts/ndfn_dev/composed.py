"""What a user would write for the functions that neither SciPy nor NumPy has by our name."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special, stats

Script = Callable[..., Any]


def part(function: Script, index: int) -> Script:
    return lambda *arguments: function(*arguments)[index]


def parts(function: Script, *names: str) -> dict[str, Script]:
    return {name: part(function, index) for index, name in enumerate(names)}


WITH_NUMPY: dict[str, Script] = {
    "sinpi": lambda x: np.sin(np.pi * x),
    "cospi": lambda x: np.cos(np.pi * x),
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "rcbrt": lambda x: 1 / np.cbrt(x),
    "rhypot": lambda x, y: 1 / np.hypot(x, y),
    **dict.fromkeys(("norm3d", "norm4d"), lambda *v: np.sqrt(sum(x * x for x in v))),
    **dict.fromkeys(("rnorm3d", "rnorm4d"), lambda *v: 1 / np.sqrt(sum(x * x for x in v))),
}
WITH_SCIPY: dict[str, Script] = {
    **parts(special.airy, "airy_ai", "airy_aip", "airy_bi", "airy_bip"),
    **parts(special.sici, "si", "ci"),
    **parts(special.shichi, "shi", "chi"),
    **parts(special.fresnel, "fresnel_s", "fresnel_c"),
    **parts(special.ellipj, "ellipj_sn", "ellipj_cn", "ellipj_dn"),
    "sph_legendre_p": lambda n, m, theta: special.sph_legendre_p(n, m, theta)[0],
    "jinc": lambda x: 2 * special.j1(x) / x,
    "log_iv": lambda v, x: np.log(special.ive(v, x)) + x,
    "log_kv": lambda v, x: np.log(special.kve(v, x)) - x,
    "log_gammainc": lambda a, x: np.log(special.gammainc(a, x)),
    "log_gammaincc": lambda a, x: np.log(special.gammaincc(a, x)),
    "log_betainc": lambda a, b, x: np.log(special.betainc(a, b, x)),
    "log_betaincc": lambda a, b, x: np.log(special.betainc(b, a, 1 - x)),
    "log_chdtrc": lambda df, x: np.log(special.chdtrc(df, x)),
    "log_stdtr": lambda df, t: np.log(special.stdtr(df, t)),
    "log_fdtrc": lambda dfn, dfd, x: np.log(special.fdtrc(dfn, dfd, x)),
    "pbdv": part(special.pbdv, 0),
    "chndtrc": lambda x, df, nc: stats.ncx2.sf(x, df, nc),
    "marcum_q": lambda m, a, b: stats.ncx2.sf(b * b, 2 * m, a * a),
    "hurwitz_zeta": special.zeta,
    "lambertw": lambda x: special.lambertw(x).real,
    "lambertw_m1": lambda x: special.lambertw(x, -1).real,
}
COMPOSED = {name: ("NumPy", script) for name, script in WITH_NUMPY.items()} | {
    name: ("SciPy", script) for name, script in WITH_SCIPY.items()
}
