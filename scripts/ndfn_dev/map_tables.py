"""The benchmark's tables of speed wherever the arguments lie."""

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import scipy

from ndfn_dev import command, peers, report, speed_map, timing
from ndfn_dev.command import PRECISIONS, Function
from ndfn_dev.speed_map import Timing


def with_peers() -> list[Function]:
    return [f for f in command.functions().values() if peers.has_python_peer(f.name)]


def set_up() -> str:
    versions = f"SciPy {scipy.__version__} and NumPy {np.__version__}"
    return f"Measured on {report.processor()} with {command.simd_targets()[-1]}, {versions}.\n\n"


def shown(ratio: float) -> str:
    return f"{ratio:.2f}" if ratio < 10 else f"{ratio:.0f}"


def workloads(_folder: Path) -> str:
    with timing.one_cpu(), np.errstate(all="ignore"):
        timed = list(speed_map.workloads(with_peers()))
    rows = [
        [t.label, f"`{function.name}`", f"{t.ours:.1f}", f"{t.theirs:.1f}", shown(t.ratio)]
        for function, t in timed
    ]
    mean = shown(speed_map.mean_ratio([t for _, t in timed]))
    header = ["Workload", "Function", "ndfn", "Peer", "Ratio"]
    return set_up() + report.table(header, [*rows, ["Geometric mean", "", "", "", mean]])


def whole_map(_folder: Path) -> str:
    rows, means = [], []
    with timing.one_cpu(), np.errstate(all="ignore"):
        for function in with_peers():
            by_type = list(speed_map.map_of(function, PRECISIONS).values())
            means.append([speed_map.mean_ratio(timings) for timings in by_type])
            worst = [speed_map.by_ratio(timings)[0] for timings in by_type]
            ratios = [r for mean, t in zip(means[-1], worst, strict=True) for r in (mean, t.ratio)]
            label = speed_map.by_ratio(worst)[0].label
            rows.append([f"`{function.name}`", str(len(by_type[0])), *map(shown, ratios), label])
            print(*rows[-1], flush=True)
    overall = [
        cell for column in zip(*means, strict=True) for cell in (shown(geometric_mean(column)), "")
    ]
    columns = [f"{dtype} {kind}" for dtype in PRECISIONS for kind in ("mean", "worst")]
    header = ["Function", "Cells", *columns, "Worst cell"]
    return set_up() + report.table(header, [*rows, ["Geometric mean", "", *overall, ""]])


def against_itself(case: str, timings_of: Callable[[Function, str], Sequence[Timing]]) -> str:
    """Each family's mean ratio, and its worst case."""
    by_family: dict[str, list[Timing]] = {}
    with timing.one_cpu(), np.errstate(all="ignore"):
        for function in command.functions().values():
            by_family.setdefault(function.family, []).extend(
                t._replace(label=f"`{function.name}`, {dtype}, {t.label}")
                for dtype in PRECISIONS
                for t in timings_of(function, dtype)
            )
    rows = []
    for family, timings in by_family.items():
        worst = speed_map.by_ratio(timings)[0]
        rows.append([family, shown(speed_map.mean_ratio(timings)), shown(worst.ratio), worst.label])
    return set_up() + report.table(["Family", "Mean ratio", "Worst ratio", f"Worst {case}"], rows)


def holes(_folder: Path) -> str:
    return against_itself("case", speed_map.holes_of)


def derivatives(_folder: Path) -> str:
    return against_itself("derivative", speed_map.derivatives_of)
