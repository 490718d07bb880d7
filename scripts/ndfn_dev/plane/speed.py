"""The complex functions against SciPy and NumPy: on a disc, and on the cells of the speed map."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from scipy import special

from ndfn_dev import probe, report
from ndfn_dev.command import Array
from ndfn_dev.composed import COMPOSED
from ndfn_dev.plane import points
from ndfn_dev.plane.cases import CASES, label_of
from ndfn_dev.speed_map import (
    CELL_POINTS,
    PEER_TOLERANCE,
    SAMPLE_POINTS,
    Timing,
    by_ratio,
    mean_ratio,
)

Peer = Callable[..., Any]
ORDERS = ((0, 10), (10, 100), (100, 5000))
# As multiples of pi.
SECTORS = {"any angle": 1.0, "beside the real axis": 1e-3, "on the real axis": 0.0}
RENAMED: dict[str, Peer] = {
    "product": np.multiply,
    "quotient": np.divide,
    "pow": np.power,
    "xlogy": lambda z, w: special.xlogy(w, z),
    "xlog1py": lambda z, w: special.xlog1py(w, z),
    "exp10": lambda z: 10**z,
    "log1p": special.log1p,
    "expm1": special.expm1,
    "lambertw": lambda z, k: special.lambertw(z, k.astype(int)),
    "sph_harm_y": lambda n, m, *angles: special.sph_harm_y(n.astype(int), m.astype(int), *angles),
    **{
        name: getattr(np, f"arc{name[1:]}")
        for name in ("asin", "acos", "atan", "asinh", "acosh", "atanh")
    },
}


def peer_of(name: str) -> Peer:
    name = name.removeprefix("real_")
    if name.startswith("spherical"):
        return lambda n, z: getattr(special, name)(n.astype(int), z)
    if name in RENAMED or name in COMPOSED:
        return RENAMED.get(name) or COMPOSED[name][1]
    found: Peer = getattr(np if hasattr(np, name) else special, name)
    return found


def arguments_at(name: str, z: Array, orders: tuple[int, int]) -> list[Array]:
    rng = np.random.default_rng(len(z))
    v = rng.uniform(*orders, len(z))
    n = np.rint(v + 10)
    others = {
        "z": np.abs(z) if name.startswith("real_") else z,
        "v": np.rint(v) if name.startswith("spherical") else v,
        "w": points.around(rng, rng.uniform(0, 4, len(z))),
        "k": np.rint(rng.uniform(-2, 2, len(z))),
        "n": n,
        "m": np.rint(n * rng.uniform(-1, 1, len(z))),
        "theta": np.abs(z) % np.pi,
        "phi": rng.uniform(0, 2 * np.pi, len(z)),
    }
    return [others[argument] for argument in CASES[name].names]


def cells(name: str) -> Iterator[tuple[str, list[Array]]]:
    rng = np.random.default_rng(0)
    names = CASES[name].names
    has_order = bool({"v", "n"} & set(names))
    sectors = [""] if name.startswith("real_") or "z" not in names else list(SECTORS)
    for decade, sector, orders in product(
        range(-8, 8), sectors, ORDERS if has_order else ORDERS[:1]
    ):
        angle = np.pi * SECTORS.get(sector, 0) * rng.uniform(-1, 1, CELL_POINTS)
        size = points.decades(rng, CELL_POINTS, decade, decade + 1)
        z = points.joined(
            size * np.cos(angle) * points.signs(rng, CELL_POINTS), size * np.sin(angle) + 0
        )
        label = [f"size 1e{decade}", sector, f"order {orders[0]} to {orders[1]}" * has_order]
        yield ", ".join(filter(None, label)), arguments_at(name, z, orders)


def timing(name: str, label: str, arguments: Sequence[Array]) -> Timing | None:
    """None where the peer is wrong at more than a few points."""
    case, peer = CASES[name], peer_of(name)

    def ours(values: Sequence[Array]) -> probe.Applied:
        return probe.apply(case.formula, dict(zip(case.names, values, strict=True)), "complex128")

    some = [argument[:64] for argument in arguments]
    found, theirs = ours(some), peer(*some)
    agrees = np.isclose(theirs, found.values, rtol=PEER_TOLERANCE, atol=1e-300) | (
        np.isinf(theirs) & np.isinf(found.values)
    )
    if agrees.mean() < 0.95:
        return None
    own = probe.nanoseconds(lambda values: ours(values).seconds, arguments)
    return Timing(
        label, own, probe.nanoseconds(probe.timed_peer(peer), arguments), found.careful / 64
    )


@np.errstate(all="ignore")
def measured(name: str) -> tuple[Timing, list[Timing]]:
    """On the disc, and on the map's cells with the slowest first."""
    rng = np.random.default_rng(1)
    radius = 8 if name == "wofz" or name.startswith(("erf", "dawsn", "ndtr", "fresnel")) else 50
    disc = timing(
        name,
        "",
        arguments_at(name, points.around(rng, rng.uniform(0.1, radius, SAMPLE_POINTS)), ORDERS[0]),
    )
    if disc is None:
        raise SystemExit(f"the peer of {name} disagrees with ndfn")
    found = (timing(name, label, arguments) for label, arguments in cells(name))
    return disc, by_ratio([cell for cell in found if cell is not None])


def table(_folder: Path) -> str:
    rows = []
    for name in CASES:
        disc, on_map = measured(name)
        figures = (disc.ours, disc.theirs, disc.ratio, mean_ratio(on_map), on_map[0].ratio)
        rows.append([label_of(name), *(f"{x:.1f}" for x in figures), on_map[0].label])
    header = ["Function", "ndfn, ns", "Peer, ns", "Ratio", "Mean on the map", "Worst", "Worst cell"]
    return report.table(header, rows)
