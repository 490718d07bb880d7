"""Formulas that end in a list of results."""

import h5py
import numpy as np
import pytest
import xarray as xr

from support import assert_points_at, assert_refused, ndfn


def test_columns_and_numbers_are_printed_side_by_side():
    assert ndfn("eval", "x, x > 1, sum(x)", "x=[1,2.5]") == b"1 0 3.5\n2.5 1 3.5\n"
    assert ndfn("eval", "2*k, k + 1", "k=3") == b"6 4\n"
    assert ndfn("eval", "x, 1", "x=[]") == b""
    lines = ndfn("eval", "x, -x", "x=arange(200000)").splitlines()
    assert (len(lines), lines[-1]) == (200_000, b"199999 -199999")


def test_each_is_stored_under_its_name_with_its_own_shape_and_type():
    np.save("x.npy", np.ones((2, 3), np.float32))
    line = ["eval", "rows = sum(x, axis=1); x, rows, total = sum(rows), big = y > 1", "x=x.npy"]
    line += ["y=[1,2,3,4]"]
    ndfn(*line, "-o", "out.npz")
    ndfn(*line, "-o", "out.h5:/g", "--attr", "rows:units=m", "--attr", "a:b=1")
    with np.load("out.npz") as archive, h5py.File("out.h5") as file:
        for stored in (archive, file["g"]):
            assert {name: (a.shape, a.dtype) for name, a in stored.items()} == {
                "x": ((2, 3), "f4"),
                "rows": ((2,), "f4"),
                "total": ((), "f8"),
                "big": ((4,), "?"),
            }
        assert [name for name, a in file["g"].items() if "units" in a.attrs] == ["rows"]
        assert all(a.attrs["a:b"] == 1 for a in file["g"].values())


def test_an_axis_in_the_list_is_stored_once():
    ndfn("eval", "x, y = 2*x", "x:=[1,2]", "-o", "a.nc", "--attr", "x:units=m")
    ndfn("eval", "x, y = trapezoid(x, z)", "x:=[1,2]", "z:x=[1,3]", "-o", "c.h5")
    assert ndfn("show", "c.h5:/x") == b"1 2\n"
    ndfn("eval", "x, y = sum(x)", "x:=[1,2]", "-o", "b.npz")
    ndfn("eval", "x, y = sum(x)", "x:=[1,2]", "-o", "b.h5")
    with xr.open_dataset("a.nc") as out:
        assert set(out.variables) == {"x", "y"} and out.y.sel(x=2) == 4
        assert out.x.units == "m" and "units" not in out.y.attrs
    with np.load("b.npz") as archive, h5py.File("b.h5") as file:
        assert set(archive) == set(file) == {"x", "y"}


def test_a_mask_applies_to_the_results_that_it_fits():
    line = ["eval", "n, x*sum(n)", "n:=[1,2]", "x:=[1,2]", "--where", "x > 1"]
    assert ndfn(*line) == b"1 nan\n2 6\n"


def test_a_file_of_one_array_is_refused():
    assert_refused(["eval", "a = 1, b = 2", "-o", "y.npy"], "it holds one array", "gives 2")


@pytest.mark.parametrize(
    ("formula", "marked", "message", "output"),
    [
        ("x, y", "y", "only numbers and columns of one length", []),
        ("x, 2*y", "2*y", "this result needs a name", ["-o", "out.h5"]),
        ("x, y; x", "y", "only the last step can be a list", []),
        ("(x, y)", ",", "a list of results has no brackets", []),
        ("x*2,5*y", ",", "a decimal point is written '.'", []),
    ],
)
def test_mistakes(formula, marked, message, output):
    assert_points_at(formula, marked, message, "x=[1,2]", "y=[1,2,3]", *output)
