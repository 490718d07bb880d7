#!/usr/bin/env python3
"""Show where functions are slowest. A ratio is the other time divided by ndfn's."""

import argparse
from collections.abc import Sequence

import numpy as np

from ndfn_dev import cells, command, speed_map
from ndfn_dev.speed_map import Timing

PARTS = ("map", "holes", "derivatives", "workloads")


def show(title: str, timings: Sequence[Timing], worst: int) -> None:
    if not timings:
        return
    careful = sum(timing.careful for timing in timings) / len(timings)
    behind = sum(timing.ratio < 1 for timing in timings)
    print(
        f"{title}: mean ratio {speed_map.mean_ratio(timings):.2f}, under 1 in {behind} of "
        f"{len(timings)}, {careful:.1%} careful",
        flush=True,
    )
    for timing in speed_map.by_ratio(timings)[:worst]:
        times = f"{timing.ours:9.1f} ns against {timing.theirs:7.1f}"
        print(f"  {timing.ratio:6.2f} {times} {timing.careful:5.0%} careful  {timing.label}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FUNCTION|FAMILY")
    parser.add_argument("--only", choices=PARTS, action="append", help="may be repeated")
    parser.add_argument("--dtype", choices=command.PRECISIONS, help="by default both")
    parser.add_argument("--cells", type=int, default=cells.MOST_CELLS, help="for each function")
    parser.add_argument("--worst", type=int, default=5, help="how many cases to list")
    options = parser.parse_args()
    parts = options.only or PARTS
    dtypes = [options.dtype] if options.dtype else command.PRECISIONS
    for function in command.named(options.names):
        name = function.name
        if "map" in parts:
            for dtype, timings in speed_map.map_of(function, dtypes, options.cells).items():
                show(f"{name} {dtype}, map against its peer", timings, options.worst)
        for dtype in dtypes if "holes" in parts else ():
            timings = speed_map.holes_of(function, dtype)
            show(f"{name} {dtype}, holes against clean data", timings, options.worst)
        for dtype in dtypes if "derivatives" in parts else ():
            timings = speed_map.derivatives_of(function, dtype)
            show(f"{name} {dtype}, derivatives against the value", timings, options.worst)
        if "workloads" in parts:
            timings = [timing for _, timing in speed_map.workloads([function])]
            show(f"{name}, workloads against its peer", timings, len(timings))


if __name__ == "__main__":
    with np.errstate(all="ignore"):
        main()
