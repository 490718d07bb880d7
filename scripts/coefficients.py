#!/usr/bin/python3
"""Write the coefficients.hpp of a family or a core, from scripts/ndfn_dev/fits/FAMILY.py."""

import argparse
import importlib

from ndfn_dev import ROOT
from ndfn_dev.fits import Constant, Digits
from ndfn_dev.remez import Fit, Polynomial, sample, shortest

PER_LINE = 3


def lines_of(numbers: list[str]) -> str:
    lines = [", ".join(numbers[i : i + PER_LINE]) for i in range(0, len(numbers), PER_LINE)]
    return ",\n      ".join(lines)


def initializer(label: str, polynomial: Polynomial) -> str:
    body = lines_of([coefficient.hex() for coefficient in polynomial.coefficients])
    return f"/* {label} */ {polynomial.error * 1.05:.1e},\n     {{{body}}}"


def table(fit: Fit) -> str:
    """A Fit with a polynomial for each grade, or one Polynomial if both allow the same error."""
    grid = sample(fit)
    single = shortest(grid, fit.single)
    terms = len(single.coefficients)
    if fit.full == fit.single:
        kind, body = f"Polynomial<{terms}>", f"     {initializer('error', single)}"
    else:
        full = shortest(grid, fit.full, terms)
        kind = f"Fit<{terms}, {len(full.coefficients)}>"
        body = (
            f"    {{{initializer('single error', single)}}},\n"
            f"    {{{initializer('full error', full)}}}"
        )
    low, high = map(float, fit.interval)
    return (
        f"// {fit.meaning}\n// Fitted on [{low:.6g}, {high:.6g}].\n"
        f"inline constexpr {kind} {fit.name}{{\n{body}}};\n"
    )


def constant(number: Constant | Digits) -> str:
    if isinstance(number, Constant):
        parts = number.parts().items()
        definitions = "".join(f"inline constexpr double {n} = {v.hex()};\n" for n, v in parts)
    else:
        words = lines_of([f"{word:#018x}" for word in number.words()])
        definitions = f"inline constexpr std::uint64_t {number.name}[] = {{\n      {words}}};\n"
    return f"// {number.meaning}\n{definitions}"


def namespace(name: str, definitions: list[str]) -> str:
    body = "\n".join(definitions)
    return f"namespace ndfn::math::{name} {{\n\n{body}\n}}  // namespace ndfn::math::{name}\n"


def header(family: str) -> str:
    module = importlib.import_module(f"ndfn_dev.fits.{family}")
    namespaces = [namespace("fits", [table(fit) for fit in module.FITS])]
    if numbers := getattr(module, "CONSTANTS", None):
        namespaces.append(namespace("constants", [constant(number) for number in numbers]))
    body = "\n".join(namespaces)
    return (
        f"// Written by `scripts/coefficients.py {family}`. Do not edit.\n"
        '#pragma once\n\n#include "math/core/polynomial.hpp"\n\n'
        f"// clang-format off\n{body}// clang-format on\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="+", metavar="FAMILY")
    for family in parser.parse_args().families:
        folder = {"core": "core", "f32": "core/f32", "complex": "core/complex"}.get(
            family, f"families/{family}"
        )
        (ROOT / "src/math" / folder / "coefficients.hpp").write_text(header(family))


if __name__ == "__main__":
    main()
