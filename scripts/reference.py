#!/usr/bin/python3
"""Write the parts of the manual that come from the function table."""

import re
from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from ndfn_dev import command, report

# The page states these once for all functions.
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
            f"### {function['name']}\n",
            f"`{signature}`: {as_markdown(function['definition'])}\n",
            *facts,
        ]
    )


def reference_page(functions: list[Any]) -> str:
    families = {name: list(group) for name, group in groupby(functions, itemgetter("family"))}
    index = [
        [family, " ".join(f"[`{f['name']}`](#{f['name']})" for f in members)]
        for family, members in families.items()
    ]
    bodies = [
        f"## The {family} family\n\n" + "\n\n".join(map(entry_of, members))
        for family, members in families.items()
    ]
    return "\n\n".join([report.table(["Family", "Functions"], index), *bodies])


def table_of(functions: list[Any], topic: str, heading: str) -> str:
    """One topic of the functions' help, with one row for all that have the same text."""
    names = defaultdict(list)
    for function in functions:
        if text := function["help"].get(topic):
            names[as_markdown(text)].append(f"`{function['name']}`")
    return report.table(["Functions", heading], ([" ".join(n), text] for text, n in names.items()))


def sections() -> dict[tuple[str, str], str]:
    functions = command.catalogue()["functions"]
    return {
        ("functions.md", "functions"): reference_page(functions),
        ("accuracy.md", "unsolved"): table_of(functions, "No method", "Region"),
    }


if __name__ == "__main__":
    for (page, section), text in sections().items():
        report.publish(page, section, text)
