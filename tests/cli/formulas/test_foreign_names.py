"""What the messages say of names from SciPy and NumPy."""

import re
from pathlib import Path

import numpy as np
import pytest
import scipy.stats
from scipy import special

from support import assert_refused, result, run

TABLE = Path(__file__).parents[3] / "src/formula/foreign_names.cpp"
TRANSLATIONS = dict(re.findall(r'\{"([\w.]+)", "([^"]+)"\},\n', TABLE.read_text()))
POINT = {"x": 0.375, "q": 0.25, "p": 0.25, "k": 2, "n": 5, "mu": 1.5, "v": 1.5}
POINT |= {"a": 1.5, "b": 2.5, "df": 3, "dfn": 3, "dfd": 4, "nc": 0.75}


def message_for(name):
    return run("eval", f"{name}(1)").stderr.decode()


def value_of(formula):
    names = set(re.findall(r"\b[a-z]+\b(?!\()", formula)) & set(POINT)
    return result("eval", formula, *(f"{name}={POINT[name]}" for name in names))


def test_no_other_function_is_suggested():
    ufuncs = [name for name in dir(np) if isinstance(getattr(np, name), np.ufunc)]
    for name in {*special.__all__, *ufuncs, "median", "sort", "diff", "gradient", "interp"}:
        assert "did you mean" not in message_for(name), name


@pytest.mark.parametrize("name", [name for name in TRANSLATIONS if "." in name])
def test_a_distribution_is_translated_truly(name):
    assert f"write {TRANSLATIONS[name]}\n" in message_for(f"stats.{name}")
    owner, method = name.split(".")
    distribution = getattr(scipy.stats, owner)
    shapes = [POINT[shape] for shape in re.findall(r"\w+", distribution.shapes or "")]
    is_discrete = isinstance(distribution, scipy.stats.rv_discrete)
    variable = "q" if method in ("ppf", "isf") else "k" if is_discrete else "x"
    wanted = getattr(distribution, method)(POINT[variable], *shapes)
    assert value_of(TRANSLATIONS[name]) == pytest.approx(wanted, rel=1e-9)


CALLS = "gdtrix:a,b,p perm:n,k cotdg:x assoc_laguerre:x,n,k"


@pytest.mark.parametrize("call", CALLS.split())
def test_a_special_function_is_translated_truly(call):
    name, *arguments = re.split("[:,]", call)
    assert f"write {TRANSLATIONS[name]}\n" in message_for(name)
    wanted = getattr(special, name)(*map(POINT.get, arguments))
    assert value_of(TRANSLATIONS[name]) == pytest.approx(wanted, rel=1e-12)


def test_commands_and_options():
    assert_refused(["mean", "x.npy"], "ndfn eval 'mean(x)'")
    assert_refused(["h1vp", 1, 2], "after 'ndfn eval', write deriv(hankel1(v, x), x)")
    assert_refused(["j0", 1, "--grad", "x"], "did you mean '--deriv'?")
    assert_refused(["j0", 1, "--axis", 0], "sum(x, axis=0)")
    assert_refused(["j0", 1, "--draft"], "see 'ndfn j0 --help'")


def test_a_name_that_begins_with_a_long_function_is_unknown():
    assert "unknown function 'gammaincx'" in message_for("gammaincx")
    assert_refused(["gammaincx", 1], "unknown function 'gammaincx'")
