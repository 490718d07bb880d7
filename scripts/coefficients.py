#!/usr/bin/python3
"""Write src/math/FAMILY/coefficients.hpp from scripts/ndfn_dev/fits/FAMILY.py."""

import argparse
import importlib

from ndfn_dev import ROOT
from ndfn_dev.remez import Fit, Polynomial, sample, shortest

PER_LINE = 3


def initializer(grade: str, polynomial: Polynomial) -> str:
    numbers = [coefficient.hex() for coefficient in polynomial.coefficients]
    lines = [", ".join(numbers[i : i + PER_LINE]) for i in range(0, len(numbers), PER_LINE)]
    body = ",\n      ".join(lines)
    return f"    {{/* {grade} error */ {polynomial.error * 1.05:.1e},\n     {{{body}}}}}"


def table(fit: Fit) -> str:
    grid = sample(fit)
    single = shortest(grid, fit.single)
    full = shortest(grid, fit.full, len(single.coefficients))
    low, high = map(float, fit.interval)
    sizes = f"{len(single.coefficients)}, {len(full.coefficients)}"
    return (
        f"// {fit.meaning}\n// Fitted on [{low:.6g}, {high:.6g}].\n"
        f"inline constexpr Fit<{sizes}> {fit.name}{{\n"
        f"{initializer('single', single)},\n{initializer('full', full)}}};\n"
    )


def header(family: str) -> str:
    fits = importlib.import_module(f"ndfn_dev.fits.{family}").FITS
    tables = "\n".join(table(fit) for fit in fits)
    return (
        f"// Written by `scripts/coefficients.py {family}`. Do not edit.\n"
        '#pragma once\n\n#include "math/polynomial.hpp"\n\n'
        "// clang-format off\nnamespace ndfn::math::fits {\n\n"
        f"{tables}\n}}  // namespace ndfn::math::fits\n// clang-format on\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="+", metavar="FAMILY")
    for family in parser.parse_args().families:
        (ROOT / "src/math" / family / "coefficients.hpp").write_text(header(family))


if __name__ == "__main__":
    main()
