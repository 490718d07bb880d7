"""The benchmark's jobs with formulas, gradients and masks."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy import special

from ndfn_dev import command, report, timing
from ndfn_dev.command import PROGRAM, Array

ELEMENTS = 1 << 26
RNG = np.random.default_rng()

SCRIPT = """
import sys, numpy as np
from scipy.special import j0, j1
r, k = np.load(sys.argv[1]), 2.5
np.save(sys.argv[2], {})
"""


def formula_row(
    folder: Path, job: str, x: Array, options: Sequence[str], peer: str | Callable[[Array], Array]
) -> list[str]:
    """Times one formula on x, for whose file the options have {}.

    `peer` is the expression of a script. If it is a function, ndfn is compared with `cp`, and the
    function only checks the result.
    """
    (source,) = command.save_arguments(folder, [x])
    ours, theirs = folder / "ours.npy", folder / "theirs.npy"
    line = [PROGRAM, "eval", *(option.format(source) for option in options), "-o", ours]
    program = ["cp"] if callable(peer) else [sys.executable, "-c", SCRIPT.format(peer)]
    timers = {
        "ours": partial(timing.command_time, line, ours),
        "theirs": partial(timing.command_time, [*program, source, theirs], theirs),
    }
    peak = timing.peak_memory(line, ours)
    timers["theirs"]()
    expected = peer(x) if callable(peer) else np.load(theirs)
    timing.require_agreement(np.load(ours), expected, job)
    best = timing.best_times(timers)
    return [
        job,
        f"{x.nbytes >> 20} MiB of {x.dtype}",
        f"{best['ours']:.3f}",
        "`cp`" if callable(peer) else "script",
        f"{best['theirs']:.3f}",
        f"{best['theirs'] / best['ours']:.2f}",
        f"{peak:.0f}",
    ]


def formulas(folder: Path) -> str:
    airy, line = "(2*j1(k*r)/(k*r))**2", "a*x + b"
    airy_options, line_options = [airy, "k=2.5", "r={}"], [line, "a=3", "x={}", "b=2"]
    gradient = "np.sum(8*j1(t := k*r)/t * (j0(t) - 2*j1(t)/t)/t * r)"
    r = RNG.uniform(0.04, 20, ELEMENTS)
    x = RNG.random(2 * ELEMENTS, np.float32) * 8 - 4
    rows = [
        formula_row(folder, f"`{airy}`", r, airy_options, airy),
        formula_row(
            folder, "Its gradient in k", r, [*airy_options, "--deriv=k", "--upstream=1"], gradient
        ),
        formula_row(folder, f"`{line}`", r, line_options, lambda x: 3 * x + 2),
        formula_row(folder, f"`{line}`", x, line_options, lambda x: 3 * x + 2),
        formula_row(folder, "`erf(x)`", x, ["erf(x)", "x={}"], special.erf),
    ]
    header = ["Job", "Input", "ndfn, s", "Peer", "Peer, s", "Ratio", "ndfn's peak, MiB"]
    return report.table(header, rows)


def masks(folder: Path) -> str:
    rows = []
    output = folder / "y.npy"
    clocks: list[timing.Clock] = ["user", "user and system"]
    for dtype in command.PRECISIONS:
        arguments = command.functions()["yn"].sample(RNG, ELEMENTS, dtype)
        n, x, mask = command.save_arguments(folder, [*arguments, RNG.random(ELEMENTS) < 0.1])
        line = [PROGRAM, "yn", n, x, "-o", output, "--threads", 1]
        timing.command_time([*line, "--where", mask], output)
        for clock in clocks:
            unmasked, masked = timing.best_times(
                {
                    "unmasked": partial(timing.command_time, line, output, clock),
                    "masked": partial(timing.command_time, [*line, "--where", mask], output, clock),
                }
            ).values()
            rows.append(
                [dtype, clock, f"{unmasked:.3f}", f"{masked:.3f}", f"{unmasked / masked:.2f}"]
            )
    return report.table(["Type", "CPU time", "Unmasked, s", "Masked, s", "Ratio"], rows)
