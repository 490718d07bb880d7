"""Puts measured tables into the documentation."""

import platform
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ndfn_dev import ROOT


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(
        "| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *rows]
    )


def publish(page: str, section: str, text: str) -> None:
    """Replaces what stands between the section's two marker comments."""
    path = ROOT / "docs" / page
    start, end = f"<!-- {section} -->\n", f"\n<!-- end of {section} -->"
    before, rest = path.read_text().split(start)
    path.write_text(before + start + text + end + rest.split(end)[1])


def processor() -> str:
    fields = dict(re.findall(r"^(.*?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    if "model name" not in fields:
        return platform.machine()
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"
