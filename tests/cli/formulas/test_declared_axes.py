"""n:=, NAME:AXES= and --from."""

from pathlib import Path

import h5py
import numpy as np
import pytest
import xarray as xr

from support import assert_refused, ndfn, npy_bytes, result, save_h5, save_nc


def test_own_axes_come_first_in_the_order_given():
    np.save("cube.npy", cube := np.arange(24.0).reshape(2, 3, 4))
    got = result("eval", "x + 100*m + 1000*n", "x=cube.npy", "n:=arange(4)", "m:=arange(2)")
    n, m = np.ogrid[:4, :2]
    np.testing.assert_array_equal(got, cube + (100 * m + 1000 * n)[..., None, None, None])
    assert result("eval", "x*n", "n:=arange(3)", "x=arange(3)").shape == (3, 3)
    assert result("eval", "x*n", "x=[1,2]", "n:=-", input=npy_bytes(np.ones(3))).shape == (3, 2)


def test_results_carry_the_coordinates():
    save_nc("t.nc", t=("lat", [1.0, 2]), lat=("lat", [10.0, 20], {"units": "degrees_north"}))
    ndfn("eval", "k*t", "t=t.nc:/t", "k:=[0.5,1,2]", "-o", "out.nc:/y")
    ndfn("eval", "lat*k", "lat:=t.nc:/lat", "k:=[0.5,1,2]", "-o", "out.nc:/z")
    with xr.open_dataset("out.nc") as out:
        assert (out.y.dims, out.z.dims) == (("k", "lat"), ("lat", "k"))
        assert list(out.k) == [0.5, 1, 2] and out.lat.units == "degrees_north"
        assert out.y.ndfn_inputs == ["t=t.nc:/t", "k:=[0.5,1,2]"]


def test_declared_names_match_and_are_checked():
    assert ndfn("eval", "a - b", "a:i,j=[[1,2],[3,4]]", "b:j,i=[[1,3],[2,4]]") == b"0 0\n0 0\n"
    for name, values in {"latitude": [20.0, 10], "y": [10.0, 30], "lat": [10.0, 20]}.items():
        save_nc(f"{name}.nc", t=(name, [1.0, 2]), **{name: (name, values)})
    assert ndfn("eval", "a - b", "a=lat.nc:/t", "b:lat=latitude.nc:/t") == b"-1 1\n"
    assert_refused(["eval", "a - b", "a=lat.nc:/t", "b:lat=y.nc:/t"], "coordinates of 'lat' differ")


def test_a_baseline_is_reduced_under_another_name():
    save_nc("t.nc", t=("time x", [[1.0, 2], [3, 4], [9, 9]]), time=("time", [0.0, 1, 2]))
    ndfn("eval", "t - mean(b, year)", "t=t.nc:/t", "b:year,x=t.nc:/t[:2]", "-o", "out.nc:/a")
    with xr.open_dataset("out.nc") as out:
        assert set(out.dims) == {"time", "x"} and out.a[2].values.tolist() == [7, 6]


def test_from_supplies_what_nothing_else_defines():
    save_h5("run.h5", a=[1.0, 2], b=[5.0, 5], pi=[0.0, 0], ok=[1, 0], **{"g/a": [7.0, 8]})
    np.savez("run.npz", a=[1.0, 2])
    np.save("run.npy", np.array([(1.0,), (2.0,)], [("a", "f8")]))
    assert ndfn("eval", "a*b + floor(pi)", "b=2", "--from", "run.h5", "--where", "ok") == b"5 nan\n"
    assert ndfn("eval", "a", "--from", "run.h5:/g") == b"7 8\n"
    for path in ("run.npz", "run.npy"):
        assert ndfn("eval", "2*a", "--from", path) == b"2 4\n"
    assert_refused(["eval", "a*bb", "--from", "run.h5"], "run.h5:bb", "did you mean")
    assert_refused(["eval", "a", "--from", "absent.h5"], "absent.h5", "no such file")


def test_a_batch_takes_declarations_and_from():
    Path("in").mkdir()
    for name in ("a", "b[1]"):
        save_h5(f"in/{name}.h5", x=[1.0, len(name)])
    line = ["eval", "sum(x*y, c)", "y:c={}:/x", "--from", "{}", "-o", "{stem}.h5:/s"]
    ndfn(*line, "--each", "in/a.h5", "in/b[1].h5")
    with h5py.File("b[1].h5") as file:
        assert file["s"][()] == 17


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("n n:=[[1],[2]]", "the axis n needs an array of one dimension, and this is (2, 1)"),
        ("n n:=3", "the axis n needs an array of one dimension"),
        ("x x:a,b=[1,2]", "its shape is (2,), but x:a,b names 2 axes"),
        ("x x:1=[1,2]", "axes are named as in"),
        ("n*s n:=[1,2] s:n=[1,2,3]", "the dimension 'n' has length 2"),
        ("n n:=[1,2] --where [1,0]", "none can lie along 'n'"),
        ("sum(x) x=[1,2] --where [1,0,1]", "fits neither a result nor the terms"),
    ],
)
def test_mistakes(line, message):
    assert_refused(["eval", *line.split()], message)
