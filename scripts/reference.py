#!/usr/bin/python3
"""Write the parts of the manual that come from the function table."""

import re
from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from ndfn_dev import ROOT, command, report

FOLDER = ROOT / "docs/functions"
TITLES = {
    "bessel": "Bessel and Hankel functions",
    "modified_bessel": "Modified Bessel functions",
    "struve": "Struve functions",
    "kelvin": "Kelvin functions",
    "airy": "Airy functions",
    "gamma": "Gamma and beta functions",
    "incomplete": "Incomplete gamma and beta functions",
    "erf": "Error functions and the normal distribution",
    "integrals": "Exponential, trigonometric and Fresnel integrals",
    "elliptic": "Elliptic integrals and functions",
    "zeta": "Zeta functions and polylogarithms",
    "lambert": "Lambert's W and Wright's omega",
    "hypergeometric": "Hypergeometric functions",
    "polynomials": "Orthogonal polynomials and spherical harmonics",
    "distributions": "Distributions",
    "noncentral": "Noncentral distributions",
    "information": "Logistic functions, entropies, losses and transforms",
    "elementary": "Elementary functions",
    "basic": "Basic functions",
}
# The manual states these once for all functions.
LEFT_OUT = {"Accuracy"}


def as_markdown(text: str) -> str:
    return re.sub(r"[*|<\\\[]|(?<!\w)_|_(?!\w)", r"\\\g<0>", text)


def entry_of(function: Any) -> str:
    signature = f"{function['name']}({', '.join(a['name'] for a in function['arguments'])})"
    facts = [
        f"- {topic}: {as_markdown(text)}"
        for topic, text in function["help"].items()
        if topic not in LEFT_OUT
    ]
    return "\n".join(
        [
            f"## {function['name']}\n",
            f"`{signature}`: {as_markdown(function['definition'])}\n",
            *facts,
        ]
    )


def index_of(families: dict[str, list[Any]]) -> str:
    rows = [
        [
            f"[{TITLES[family]}](functions/{family}.md)",
            " ".join(f"[`{f['name']}`](functions/{family}.md#{f['name']})" for f in members),
        ]
        for family, members in families.items()
    ]
    return report.table(["Family", "Functions"], rows)


def page_of(family: str, members: list[Any]) -> str:
    opening = (
        f"`ndfn functions {family}` lists this family. [Functions](../functions.md) explains the "
        "entries,\nand [Accuracy](../accuracy.md) gives the error bounds."
    )
    return "\n\n".join([f"# {TITLES[family]}", opening, *map(entry_of, members)]) + "\n"


def table_of(functions: list[Any], topic: str, heading: str) -> str:
    """One topic of the functions' help, with one row for all that have the same text."""
    names = defaultdict(list)
    for function in functions:
        if text := function["help"].get(topic):
            names[as_markdown(text)].append(f"`{function['name']}`")
    return report.table(["Functions", heading], ([" ".join(n), text] for text, n in names.items()))


def families() -> dict[str, list[Any]]:
    functions = command.catalogue()["functions"]
    return {name: list(group) for name, group in groupby(functions, itemgetter("family"))}


def sections() -> dict[tuple[str, str], str]:
    functions = command.catalogue()["functions"]
    return {
        ("functions.md", "functions"): index_of(families()),
        ("accuracy.md", "unsolved"): table_of(functions, "No method", "Region"),
    }


def pages() -> dict[Path, str]:
    return {FOLDER / f"{name}.md": page_of(name, members) for name, members in families().items()}


if __name__ == "__main__":
    for (page, section), text in sections().items():
        report.publish(page, section, text)
    for path, text in pages().items():
        path.write_text(text)
