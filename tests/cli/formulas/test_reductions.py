"""What each reduction gives, how masks and grids meet it, and what is refused."""

import json
import os

import h5py
import netCDF4
import numpy as np
import pytest

from support import (
    assert_points_at,
    assert_refused,
    assert_same_bits,
    ndfn,
    npy_bytes,
    result,
    run,
    save_nc,
)

NAN = np.nan


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("sum(x) x=[[1,2],[3,4]]", 10),
        ("sum(x,axis=(0,-1)) x=[[[1,2]],[[3,4]]]", [10]),
        ("sum(x,1) x=[[1,2],[3,4]]", [3, 7]),
        ("sum(x) x=3", 3),
        ("x-mean(x,axis=1) x=[[1,3],[4,8]]", [[-1, 1], [-2, 2]]),
        ("mean(a)-mean(b) a=[1,2,3] b=[1,2]", 0.5),
        ("sum(x**n,n) n:=arange(3) x=[2,3]", [7, 13]),
        ("sum(1,n,where=n>0) n:=arange(3)", 2),
        ("sum(s*v,c) c:=[7,8] s:c=[1,2] v:=[1,10]", [3, 30]),
        ("mean(t,time,where=k==m) m:=[0,1] t:time=[1,2,3,6] k:time=[0,1,0,1]", [2, 4]),
        ("mean(x,weights=w) x=[1,2] w=[3,1]", 1.25),
        ("var(x,ddof=1) x=[1,2,3]", 1),
        ("var(x,ddof=1,weights=w) x=[1,2,3] w=[5,5,5]", 1),
        ("var(x) x=[1e9+1,1e9+2,1e9+3,1e9+4]", 1.25),
        ("std(x) x=[0.1,0.1,0.1]", 0),
        ("mean(x) x=[1.5e308,1.5e308]", 1.5e308),
        ("prod(x) x=arange(1,21)", 2432902008176640000),
        ("prod(x) x=[1e300,1e300,2**-1000,2**-1000]", 1e300 * 2.0**-1000 * 1e300 * 2.0**-1000),
        ("max(x)-min(x) x=[3,-1,2]", 4),
        ("max(x,axis=0) x=[[1,5],[3,4]]", [3, 5]),
        ("max(x,2) x=[1,3]", [2, 3]),
        ("logsumexp(x) x=[0,-40]", np.exp(-40)),
        ("logsumexp(x) x=[1000,1000]", 1000 + np.log(2)),
        ("logsumexp(x) x=[-inf,-inf]", -np.inf),
        ("logsumexp(x) x=[inf,1]", np.inf),
        ("trapezoid(x*x,x) x:=[0,1,3]", 10.5),
        ("trapezoid(y,x) x=[3,1,0] y=[[1,1,1],[2,2,2]]", [-3, -6]),
        ("cumsum(x) x=[1e100,1,-1e100]", [1e100, 1e100, 1]),
        ("cumsum(x,where=x>1) x=[1,2,1,3]", [NAN, 2, 2, 5]),
        ("amax(x) x=[1,nan,2]", NAN),
        ("count(x) x=[1,nan]", 2),
        ("sum(x,where=not(isnan(x))) x=[1,nan,2]", 3),
        ("sum(x,where=x>5) x=[1,2]", NAN),
        ("count(x,where=x>5) x=[1,2]", 0),
        ("sum(x)+prod(x)+any(x)+all(x) x=[]", 2),
        ("mean(x) x=[]", NAN),
        ("sum(x,axis=0) x=[[],[]]", []),
        ("sum(x) x=[1,2,3] --where x>1", 5),
        ("count(x)&count(x,where=x>1) x=[1,2,3]", 2),
        ("sum(x*a,axis=1) x=[[1,2],[3,4]] a=[1,0][:,None] --where a --fill [8,9]", [3, 9]),
        ("sum(x,axis=1) x=[[1,2],[3,4]] --deriv x --upstream [1,10]", [[1, 1], [10, 10]]),
        ("mean(x-mean(x),axis=1) x=[[1,2],[3,4]] --deriv x --upstream [4,0]", [[1, 1], [-1, -1]]),
        ("sum((x-a)**2)+sum((y-a)**2) x=[1,2,3] y=[1,2] a=1 --deriv a", -8),
        ("x-mean(x) x=[1,2,4] --where x>1 --fill 9", [9, -1, 1]),
        ("x x=[1,2,6] --where x>mean(x)", [NAN, NAN, 6]),
        ("sum(x,axis=0) x=[[1,2],[1,3]] --where x>1", [NAN, 5]),
        ("sum(x,axis=0) x=[[1,2],[1,3]] --where x>1 --fill 7", [7, 5]),
        ("sum(n*x,n) n:=[1,2] x=[1,2,3] --where x>1 --fill 7", [7, 6, 9]),
        ("x*sum(n) n:=[1,2] x=[1,2,3] --where x>1", [NAN, 6, 9]),
    ],
)
def test_values(line, wanted):
    got = result("eval", *line.split())
    assert got.shape == np.shape(wanted)
    np.testing.assert_array_equal(got, wanted)


def test_types():
    np.save("x.npy", np.ones((2, 3), np.float32))
    for formula, dtype in {
        "sum(x)": "f8",
        "sum(x, axis=0)": "f4",
        "count(x, axis=0)": "i8",
        "any(x, axis=0)": "?",
    }.items():
        assert result("eval", formula, "x=x.npy").dtype == dtype


def test_missing_terms_are_skipped_and_counted():
    save_nc("t.nc", t=("y x", [[1, -9, -9], [3, NAN, -9]], {"_FillValue": -9.0}))
    line = ["eval", "s = sum(t, y), gone = ismissing(s), n = count(t, y)", "--from", "t.nc"]
    assert ndfn(*line) == b"4 0 2\nnan 0 1\nnan 1 0\n"
    counts = json.loads(ndfn("eval", "sum(t)", "t=t.nc:t", "-o", "s.npy", "--json"))["counts"]
    assert (counts["elements"], counts["missing"], counts["new_nan"]) == (6, 3, 0)
    assert ndfn("eval", "sum(coalesce(t, 1)), sum(ismissing(t))", "t=t.nc:t") == b"8 3\n"
    assert ndfn("eval", "sum(y, where=t > 0)", "t=t.nc:t", "y=[[1,1,1],[2,2,2]]") == b"3\n"


def test_a_nan_with_the_bits_of_a_missing_element_spreads():
    np.save("x.npy", np.uint64([1 << 62, 0x7FFB4B4B40000000]).view(float))
    formula = "sum(x), amax(x), prod(x), mean(x, where=k), count(x), cumsum(x)"
    assert (
        ndfn("eval", formula, "x=x.npy", "k=[1,1]")
        == b"nan nan nan nan 2 2\nnan nan nan nan 2 nan\n"
    )


def test_the_fill_is_for_what_the_mask_leaves_without_terms():
    line = ["a=[1,2,3]", "b=[1,2]", "--where", "a > 9", "--fill", -1]
    assert ndfn("eval", "mean(a), mean(b)", *line) == b"-1 1.5\n"
    save_nc("t.nc", t=("y x", [[1, 5, -9], [1, -9, -9]], {"_FillValue": -9}))
    line = ["--from", "t.nc", "--where", "t > 2"]
    assert ndfn("eval", "mean(t, y)", *line, "--fill", 0) == b"0 5 nan\n"
    counts = json.loads(ndfn("eval", "sum(t)", *line, "-o", "s.npy", "--json"))["counts"]
    assert (counts["masked"], counts["missing"]) == (2, 3)


def test_another_operand_cannot_move_an_axis_unnoticed():
    operands = ["a:i,j=[[1,2],[3,4]]", "b:j,i=[[1,2],[3,4]]"]
    assert_points_at("sum(a) + mean(b, axis=0)", "0", "give this one by its name", *operands)
    line = ["eval", "sum(t*w), mean(p)", "t:i=[1,2]", "w=[1,2]", "p:j=[1,2,3]"]
    assert_refused(line, "falls on the dimension 'j' of length 3")


def test_the_greatest_is_compared_in_its_operand_s_type():
    np.save("x.npy", np.float32([0.1, 0.2]))
    assert ndfn("eval", "max(x) <= 0.2, min(x) == 0.1", "x=x.npy") == b"1 1\n"


def test_warnings_name_the_term_and_count_an_overflow():
    done = run("eval", "sum(log(x))", "x=[1,-2]")
    assert b"1 NaN and 0 infinite results, first at index (1,): log(-2) is nan" in done.stderr
    assert run("eval", "sum(x)", "x=[1e308,1e308]", "--strict").returncode == 1


def test_an_operand_that_misses_a_reduced_value_is_refused():
    formula, a = "sum(a, axis=1) - b", "a=[[1,2,3],[4,5,6]]"
    assert_points_at(formula, "-", "write [:,None] after its operand", a, "b=[6,15]")
    assert ndfn("eval", formula, a, "b=[6,15][:,None]") == b"0\n0\n"
    assert ndfn("eval", formula, a, "b=[6,15][None]") == b"0 -9\n9 0\n"


def test_a_vector_that_misses_an_axis_is_ambiguous():
    done = run("eval", "sum(w*x)", "x:=[1,2]", "w=[3,4]", "--strict")
    assert done.returncode == 1 and b"give it as w:x=[3,4] to pair them" in done.stderr
    assert ndfn("eval", "sum(w*x)", "x:=[1,2]", "w:=[3,4]") == b"21\n"


def test_max_does_not_take_an_axis_for_its_values():
    save_nc("t.nc", t=("time", [5.0, 1]), time=("time", [2.0, 3]))
    assert_points_at("max(t, time)", "max", "write amax(f, time)", "--from", "t.nc")
    assert_points_at("min(n*n, n)", "min", "write amin(f, n)", "n:=[1,2]")
    assert ndfn("eval", "max(t, 1*time)", "--from", "t.nc") == b"5 3\n"
    assert ndfn("eval", "max(x, y)", "x:=[1,3]", "y:=[2]") == b"2\n3\n"
    list_of = ("time, u = 2*t", "time", "leave it out of the list")
    assert_points_at(*list_of, "--from", "t.nc", "-o", "u.nc")


def test_a_reduced_result_keeps_only_the_coordinates_that_apply():
    save_nc(
        "in.nc",
        unlimited=["time"],
        t=("time y x", np.ones((2, 3, 4)), {"coordinates": "lat h", "grid_mapping": "crs"}),
        time=("time", [0.0, 1], {"units": "days since 2000-01-01", "bounds": "time_bounds"}),
        time_bounds=("time side", [[0.0, 1], [1, 2]]),
        x=("x", np.arange(4.0), {"axis": "X"}),
        lat=("y x", np.ones((3, 4))),
        h=("", 2.0),
        crs=("", 0, {"grid_mapping_name": "lambert_conformal_conic"}),
    )
    for over, dimensions, variables in [
        ("time", ("y", "x"), {"x", "lat", "h", "crs"}),
        ("x", ("time", "y"), {"time", "time_bounds", "h"}),
        ("time, y, x", (), {"h"}),
    ]:
        ndfn("eval", f"mean(t, {over})", "--from", "in.nc", "-o", "out.nc:/m", "--overwrite")
        with netCDF4.Dataset("out.nc") as file:
            assert file["m"].dimensions == dimensions
            assert set(file.variables) == {"m", *variables}
        os.remove("out.nc")


def test_a_value_too_large_for_memory_goes_to_a_file():
    np.save("x.npy", x := np.random.default_rng(1).random((3, 200_000)))
    line = ["eval", "x - mean(x, axis=0)", "x=x.npy"]
    assert b"reduced to (200000,), into memory" in ndfn(*line, "--dry-run")
    assert b"into a temporary file" in ndfn(*line, "--memory", "1M", "--dry-run")
    assert_same_bits(result(*line, "--memory", "1M"), result(*line))
    np.testing.assert_allclose(result(*line), x - x.mean(0), atol=1e-15)


@pytest.mark.parametrize("formula", ["sum(x, axis=0)", "cumsum(x, axis=0)", "x/std(x) + amax(x)"])
@pytest.mark.parametrize("order", "CF")
def test_a_pipe_gives_what_a_file_does(formula, order):
    np.save("x.npy", x := np.random.default_rng(1).random((300, 500)).copy(order))
    piped = result("eval", formula, "x=-", input=npy_bytes(x))
    assert_same_bits(piped, result("eval", formula, "x=x.npy"))


def test_stats_has_the_mean_that_a_formula_has():
    with h5py.File("x.h5", "w") as file:
        file["x"] = np.random.default_rng(1).normal(size=100_000).astype(np.float32)
    mean = json.loads(ndfn("stats", "x.h5", "--json"))["mean"]
    assert mean == result("eval", "mean(x)", "x=x.h5")


@pytest.mark.parametrize(
    ("formula", "marked", "message"),
    [
        ("sum(x*n, m)", "m", "unknown axis 'm'; the terms have n"),
        ("n*sum(x, n)", "n)", "the argument has no axis 'n'"),
        ("n*sum(x, axis=-2)", "-2", "the argument has no axis -2; its shape is (3,)"),
        ("sum(x*n, x)", "x)", "'x' is an operand, but no axis; give it as x:=OPERAND"),
        ("sum(x*n, n, axis=0)", "axis", "the axes are given twice"),
        ("sum(x*n, n, 0)", "0", "this axis is given twice"),
        ("sum(x, n + 1)", "n +", "an axis is a name or a whole number"),
        ("sum(x*n, weights=x)", "weights", "sum takes no 'weights'; it takes axis= and where="),
        ("mean(x*n, dim=n)", "dim", "write the axis's name alone"),
        ("cumsum(x*n)", "cumsum", "cumsum runs along one axis"),
        ("trapezoid(x*n)", "trapezoid", "write trapezoid(f, x)"),
        ("n*x.mean()", "x.mean", "there are no methods; write mean(x)"),
        ("sum(x*n, n", "(", "this bracket is not closed"),
    ],
)
def test_mistakes(formula, marked, message):
    assert_points_at(formula, marked, message, "n:=[1,2]", "x=[1,2,3]")
