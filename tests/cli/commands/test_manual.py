"""Runs the examples in docs/, and follows the links in the manual."""

import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

from ndfn_dev import ROOT
from support.recipe_page import FRACTION, assert_shown, environment_with_ndfn, exchanges

PAGES = sorted((ROOT / "docs").glob("*.md"))
# On these pages every console block runs in a fresh clone. On the others, only the first has to.
SELF_CONTAINED = [
    "batches",
    "commands",
    "complex",
    "files",
    "formulas",
    "glossary",
    "inspecting",
    "netcdf",
    "plots",
    "reductions",
    "writing",
]

BLOCK = re.compile(r"^```(\S*)\n(.*?)^```$", re.M | re.S)
CODE = re.compile(r"`[^`\n]*`")
HEADING = re.compile(r"^#+ (.*)", re.M)
LINK = re.compile(r"\]\(([^)\s]+)\)")
# What depends on the machine or the release: the instruction set, threads, time and version.
VARIABLE = re.compile(
    r'\b(?:AVX2|AVX-512|NEON|baseline)\b|\d+ threads?|"(?:threads|seconds)":[^,}]+|\d+\.\d+\.\d+'
)


def examples(page):
    """The console blocks to run. There are none unless the first is ndfn's, and needs no GPU."""
    blocks = [text for language, text in BLOCK.findall(page.read_text()) if language == "console"]
    if not blocks or not blocks[0].startswith("$ ndfn ") or "--device cuda" in blocks[0]:
        return []
    return blocks if page.stem in SELF_CONTAINED else blocks[:1]


def tolerance(shown):
    """A float32 is printed with at most nine digits, so a longer fraction is a float64."""
    digits = [re.sub(r"e.*|\D", "", text).lstrip("0") for text in FRACTION.findall(shown)]
    return 1e-12 if any(len(text) > 9 for text in digits) else 3e-7


def expected_status(command, shown):
    if "ndfn: error:" in shown:
        return 2
    return 1 if command.startswith("ndfn diff") and shown and not shown.startswith("0 of") else 0


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.stem)
def test_the_examples_print_what_is_shown(page):
    shutil.copytree(ROOT / "data", "data")
    environment = environment_with_ndfn()
    for block in examples(page):
        for command, shown in exchanges(block):
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command],
                env=environment,
                input="",
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            assert done.returncode == expected_status(command, shown), command + done.stdout
            printed, shown = (VARIABLE.sub("*", text) for text in (done.stdout, shown))
            assert_shown(printed, shown, tolerance(shown))


@pytest.mark.parametrize("name", [*SELF_CONTAINED, "recipes"])
def test_the_page_has_an_example(name):
    assert examples(ROOT / f"docs/{name}.md")


def prose(page):
    return BLOCK.sub("", page.read_text())


@cache
def anchors(page):
    """The anchors that GitHub gives the page's headings. A repeated one gets a number."""
    names = [re.sub(r"[^\w -]", "", title.lower()) for title in HEADING.findall(prose(page))]
    names = [name.replace(" ", "-") for name in names]
    repeats = [names[:i].count(name) for i, name in enumerate(names)]
    return {f"{name}-{n}" if n else name for name, n in zip(names, repeats, strict=True)}


def relative_links(page):
    return [link for link in LINK.findall(CODE.sub("", prose(page))) if "://" not in link]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.stem
)
def test_the_links_resolve(page):
    def resolves(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in relative_links(page) if not resolves(link)] == []


def test_the_readme_lists_every_page():
    linked = {Path(link) for link in relative_links(ROOT / "README.md")}
    assert [page.name for page in PAGES if page.relative_to(ROOT) not in linked] == []
