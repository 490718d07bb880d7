"""Operands with named dimensions are matched, aligned and checked, whatever else is there."""

import json
import re

import h5py
import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_array_equal

from support import assert_refused, ndfn, result, run, save_nc

A = np.arange(9.0).reshape(3, 3) ** 2
LAT = np.array([-10.1, 0.1, 10.1])
DIFFERENCE = ["eval", "a - b", "a=a.nc:v", "b=b.nc:v"]


def refusal(*line):
    done = run(*line)
    assert done.returncode == 2, done.stdout
    return done.stderr.decode()


def test_an_unnamed_operand_leaves_the_others_matched():
    mask = (A.T > 9).astype("i1")
    save_nc("f.nc", a=("y x", A), b=("x y", A.T), m=("x y", mask), w=("y", [1.0, 2, 3]))
    np.save("u.npy", A + 1)
    assert_array_equal(result("eval", "(a - b)*u", "a=f.nc:a", "b=f.nc:b", "u=u.npy"), 0 * A)
    masked = ["--where", "f.nc:m", "--fill", "f.nc:w"]
    expected = np.where(A > 9, A * (A + 1), [[1], [2], [3]])
    assert_array_equal(result("eval", "a*u", "a=f.nc:a", "u=u.npy", *masked), expected)


def test_a_mask_and_a_fill_are_matched_beside_an_unnamed_argument():
    save_nc("f.nc", m=("y x", (A > 9).astype("i1")), f=("x y", -A.T), w=("y", [1.0, 2, 3]))
    np.save("u.npy", A)
    masked = ["--where", "f.nc:m", "--fill", "f.nc:f"]
    assert_array_equal(result("abs", "u.npy", *masked), np.where(A > 9, A, -A))
    weighted = result("eval", "u*w", "u=u.npy", "w=f.nc:w", *masked)
    assert_array_equal(weighted, np.where(A > 9, A * [[1], [2], [3]], -A))


def test_an_unnamed_operand_adds_or_stretches_axes():
    save_nc("f.nc", t=("t", [5.0]), x=("x", LAT), v=("t x", A[:1]))
    ndfn("eval", "n*v", "n=arange(8)[::2,None,None]", "v=f.nc:v", "-o", "added.nc:y")
    added = xr.load_dataset("added.nc").y
    assert added.dims == ("dim_0", "t", "x") and added.t == 5
    ndfn("eval", "n*v", "n=arange(4)[:,None]", "v=f.nc:v", "-o", "stretched.nc:y")
    stretched = xr.load_dataset("stretched.nc").y
    assert stretched.shape == (4, 3) and list(stretched.coords) == ["x"]


def test_a_variable_named_like_its_dimension():
    save_nc("f.nc", z=("z t", A), p=("t z", 10 * A.T))
    ndfn("eval", "z + p", "z=f.nc:z", "p=f.nc:p", "-o", "f.nc:y")
    assert_array_equal(result("abs", "f.nc:y"), 11 * A)
    listed = json.loads(ndfn("info", "f.nc", "--json"))["arrays"]
    assert {a["name"]: a["dimensions"] for a in listed}.items() >= {
        "/z": ["z", "t"],
        "/y": ["z", "t"],
    }.items()


def test_a_repeated_dimension():
    c = np.arange(27.0).reshape(3, 3, 3)
    save_nc("f.nc", k=("k", LAT), c=("t k k", c), d=("k k t", np.moveaxis(c, 0, 2)), w=("t", LAT))
    assert_array_equal(result("eval", "c*w", "c=f.nc:c", "w=f.nc:w"), c * LAT[:, None, None])
    assert_array_equal(result("eval", "c - d", "c=f.nc:c", "d=f.nc:d[::-1]"), 0 * c)
    message = refusal("eval", "c*k", "c=f.nc:c", "k=f.nc:k")
    index = re.search(r"such as (\S+)", message)[1]
    assert_array_equal(result("eval", "c*k", "c=f.nc:c", f"k=f.nc:k{index}"), c * LAT[:, None])
    ndfn("abs", "f.nc:c[:, 1:, :2]", "-o", "part.nc:y")
    part = xr.load_dataset("part.nc").y
    assert_array_equal([part.k, part.k_1], [LAT[1:], LAT[:2]])


def test_arrays_with_names_on_only_some_axes():
    with h5py.File("f.h5", "w") as file:
        for group, order in (("up", 1), ("down", -1)):
            file[f"{group}/lat"] = LAT[::order]
            file[f"{group}/lat"].make_scale()
            file.create_dataset(f"{group}/v", data=A[::order]).dims[0].attach_scale(
                file[f"{group}/lat"]
            )
        file.create_dataset("turned", data=A.T).dims[1].attach_scale(file["up/lat"])
    assert_array_equal(result("eval", "a - b", "a=f.h5:up/v", "b=f.h5:down/v"), 0 * A)
    assert_refused(["eval", "a - b", "a=f.h5:up/v", "b=f.h5:turned"], "'lat' is axis 0")
    assert ndfn("diff", "f.h5:up/v", "f.h5:turned") == b""


def save_pair(first, second):
    """Each is the coordinates of v, with any attributes."""
    for path, (values, *attributes) in (("a.nc", first), ("b.nc", second)):
        save_nc(path, t=("t", values, *attributes), v=("t", np.arange(len(values)) + 1.0))


def times(values, units, calendar=None):
    return values, {"units": units} | ({"calendar": calendar} if calendar else {})


DAYS = [60000.0, 60001]
SECONDS = 1_600_000_000


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((LAT,), (LAT.astype("f4"),)),
        ((LAT.astype("f4").astype("f8"),), (LAT,)),
        ((np.linspace(-1, 1, 21),), (np.arange(-1, 1.05, 0.1),)),
        (([1, 2],), ([1.0, 2],)),
        ((LAT,), (np.int16([-101, 1, 101]), {"scale_factor": 0.1})),
        (([0.0, 1], {"units": "m"}), ([0.0, 1], {"units": "Metres "})),
        (([0.0, 1], {"units": "m"}), ([0.0, 1],)),
        (([500], {"units": "millibars"}), ([500], {"units": "hPa"})),
        ((LAT, {"units": "degrees_north"}), (LAT, {"units": "degree_N"})),
        (
            times(DAYS, "days since 1850-01-01"),
            times(DAYS, "d since 1850-1-1 0:0:0.0", "Gregorian"),
        ),
        (times(DAYS, "days since 1850-01-01"), times(DAYS, "days since 1850-01-01T00:00:00Z")),
        (times(DAYS, "days since 1850-1-1 6:30"), times(DAYS, "days since 1850-1-1 00:00 -06:30")),
        (times(DAYS, "days since 1850-1-1", "noleap"), times(DAYS, "days since 1850", "365_day")),
        (
            times([0, 1], "days since 2000-03-01", "proleptic_gregorian"),
            times([878016, 878040], "hours since 1900-01-01", "standard"),
        ),
        (times([0, 1], "days since 1582-10-15"), times([1, 2], "days since 1582-10-04")),
        (times([0], "days since 2001-1-1", "360_day"), times([360], "days since 2000", "360_day")),
        (times([0], "days since 2001-3-1", "all_leap"), times([60], "days since 2001", "366_day")),
        (times([1, 2], "months since 2000-1-1"), times([1, 2], "month since 2000-01-01 00:00")),
        ((["a", "b"],), (["a", "b"],)),
    ],
)
def test_coordinates_that_mean_the_same(first, second):
    save_pair(first, second)
    assert not result(*DIFFERENCE).any()
    assert ndfn("diff", "a.nc:v", "b.nc:v") == b""
    ndfn("diff", "b.nc:v[::-1]", "a.nc:v")


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ((LAT,), (LAT + [0, 5, 5],), "at index 1 they are 0.1 and 5.1"),
        ((LAT,), (LAT + 1e-7,), "at index 0"),
        ((LAT,), (LAT[[1, 0, 2]],), "-10.1 and 0.1"),
        (([SECONDS + 0.0],), ([SECONDS + 1.0],), "1600000001"),
        ((np.float32([SECONDS, SECONDS + 128]),), ([SECONDS + 1.0, SECONDS + 2],), "index 0"),
        (([2**60, 2**61],), ([2**60 + 1, 2**61],), str(2**60 + 1)),
        (([0.0, 1], {"units": "m"}), ([0.0, 1], {"units": "km"}), "units are 'm' and 'km'"),
        (([0.0, 1], {"units": "mm"}), ([0.0, 1], {"units": "Mm"}), "units"),
        (([0.0, 1], {"units": "m"}), ([0.0, 1], {"units": "ms"}), "units"),
        (
            times(DAYS, "days since 1850-1-1"),
            times(DAYS, "days since 1850-1-1", "360_day"),
            "calen",
        ),
        (times(DAYS, "days since 1850-1-1"), times(DAYS, "days since 1850-1-2"), "since 1850-1-2"),
        (times(DAYS, "days since 1850-1-1"), times(DAYS, "hours since 1850-1-1"), "hours"),
        (times(DAYS, "days since 1850-1-1"), times(DAYS, "days"), "units"),
        (
            times(DAYS, "days since 1-1-1"),
            times(DAYS, "days since 1-1-1", "proleptic_gregorian"),
            "0",
        ),
        (times([1], "months since 2000-1-1"), times([1], "months since 2001-1-1"), "units"),
        ((["a", "b"],), (["a", "c"],), "'b' and 'c'"),
        ((["1", "2"],), ([1, 2],), "text"),
        ((LAT,), (LAT[::-1] + 1e-4,), "opposite ways"),
        (([1.0, 2], {"positive": "up"}), ([1.0, 2], {"positive": "Down"}), "positive"),
        (([SECONDS + 0.0, SECONDS + 86400],), ([SECONDS + 60.0, SECONDS + 86460],), "index 0"),
    ],
)
def test_coordinates_that_differ(first, second, words):
    save_pair(first, second)
    assert_refused(DIFFERENCE, "coordinates of 't' differ", words, "--ignore-coords t ")
    assert not result(*DIFFERENCE, "--ignore-coords", "t").any()
    done = run("diff", "a.nc:v", "b.nc:v", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["equal"], report["different"]) == (1, False, 0)
    assert words in report["coordinates"]
    assert ndfn("diff", "a.nc:v", "b.nc:v", "--ignore-coords", "t") == b""


def test_reversed_axes_in_masks_gradients_and_comparisons():
    named = {"coordinates": "h"}
    save_nc("a.nc", lat=("lat", LAT), h=("lat x", A), v=("lat x", A, named))
    turned = A[::-1].T
    save_nc("b.nc", lat=("lat", LAT[::-1]), h=("x lat", turned), v=("x lat", turned, named))
    assert_array_equal(result("abs", "a.nc:v", "--where", 0, "--fill", "b.nc:v"), A)
    ndfn("eval", "a*b", *DIFFERENCE[2:], "--deriv", "b", "--upstream", 1, "-o", "g.nc:v")
    xr.testing.assert_equal(xr.load_dataset("g.nc").v, xr.load_dataset("b.nc").v)
    assert ndfn("diff", "a.nc:v", "b.nc:v") == b""


def test_auxiliary_coordinates():
    for path, shift in (("a.nc", 0), ("b.nc", np.eye(3)[::-1])):
        places = {"lat": ("y x", A + shift), "lon": ("y x", -A - shift), "same": ("y", LAT)}
        save_nc(path, **places, v=("y x", A, {"coordinates": "lat lon same"}))
    words = ["'lat' differ", "(0, 2) they are 4 and 5", "--ignore-coords lat,lon "]
    assert_refused(DIFFERENCE, *words)
    for names in ("lat,lon", "x"):
        assert not result(*DIFFERENCE, "--ignore-coords", names).any()
    assert run("diff", "a.nc:v", "b.nc:v").returncode == 1
    # Two rows are combined on purpose, and the result lies in neither.
    ndfn("eval", "a - b", "a=a.nc:v[0]", "b=a.nc:v[1]", "-o", "rows.nc")
    assert not xr.load_dataset("rows.nc").coords


@pytest.mark.parametrize("index", ["", "[0]"])
@pytest.mark.parametrize("other", ["t y x", "y x", "y"])
def test_auxiliary_coordinates_of_any_rank_and_after_an_index(other, index):
    def save(path, dimensions, order):
        lat = xr.DataArray(LAT[::order], dims="y").broadcast_like(
            xr.DataArray([A], dims=list("tyx"))
        )
        lat = lat.isel({name: 0 for name in "tx" if name not in dimensions})
        save_nc(path, lat=(dimensions, lat), v=("t y x", [A], {"coordinates": "lat"}))

    save("a.nc", "t y x", 1)
    for pair in (["a=a.nc:v", "b=b.nc:v"], ["b=b.nc:v", "a=a.nc:v"]):
        line = ["eval", "a - b", *(operand + index for operand in pair)]
        save("b.nc", other, 1)
        assert not result(*line).any()
        save("b.nc", other, -1)
        assert_refused(line, "'lat' differ")


def test_scalar_coordinates():
    for path, height in (("a.nc", 2.0), ("b.nc", 10.0)):
        save_nc(path, t=("t", LAT), z=("", height), v=("t x", A * 0, {"coordinates": "z"}))
    ndfn(*DIFFERENCE, "-o", "both.nc")
    assert list(xr.load_dataset("both.nc").coords) == ["t"]
    assert b"'z' differ" in run("diff", "a.nc:v", "b.nc:v").stdout
    assert ndfn("diff", "a.nc:v[0]", "a.nc:v[1]") == b""
    ndfn("eval", "a - b", "a=a.nc:v[0]", "b=a.nc:v", "-o", "anomaly.nc")
    assert_array_equal(xr.load_dataset("anomaly.nc").t, LAT)


def test_grid_mappings():
    def save(path, pole, radius):
        mapping = {"grid_north_pole_latitude": pole, "earth_radius": radius}
        save_nc(path, crs=("", 0, mapping), v=("y x", A, {"grid_mapping": "crs"}))

    save("a.nc", 37.1, 6371000.0)
    save("b.nc", np.float32(37.1), 6371229.0)
    assert not result(*DIFFERENCE).any()
    save("b.nc", 39.25, 6371000.0)
    assert_refused(DIFFERENCE, "grid_north_pole_latitude is 37.1 and 39.25", "--ignore-coords crs")


POLE = {"grid_mapping_name": "rotated_latitude_longitude", "grid_north_pole_longitude": -162.0}


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        (POLE, POLE | {"grid_north_pole_longitude": 198}, 0),
        (POLE, POLE | {"grid_north_pole_longitude": "-162.0", "north_pole_grid_longitude": 0}, 0),
        (POLE, POLE | {"grid_north_pole_longitude": "10"}, 2),
        (POLE, POLE | {"north_pole_grid_longitude": 180.0}, 2),
        ({"crs_wkt": 'PROJCS["UTM 32N"]'}, {"crs_wkt": 'PROJCS["UTM 33N"]'}, 2),
        (POLE | {"crs_wkt": "one spelling"}, POLE | {"crs_wkt": "another"}, 0),
    ],
)
def test_parameters_of_grid_mappings_in_any_form(first, second, status):
    for pair in ((first, second), (second, first)):
        for path, mapping in zip(("a.nc", "b.nc"), pair, strict=True):
            save_nc(path, crs=("", 0, mapping), v=("y x", A, {"grid_mapping": "crs"}))
        assert run(*DIFFERENCE).returncode == status


@pytest.mark.parametrize("names", ["latitude longitude", "j i"])
@pytest.mark.parametrize("order", [1, -1, None])
def test_one_grid_under_two_names(names, order):
    y, x = names.split()
    save_nc("a.nc", lat=("lat", LAT), lon=("lon", LAT + 50), v=("t lat lon", [A, A]))
    coordinates = {y: (y, LAT[::order]), x: (x, LAT + 50)} if order else {}
    save_nc("b.nc", **coordinates, v=(names, A[::order]))
    message = refusal(*DIFFERENCE)
    assert f"'lat' and '{y}', 'lon' and '{x}'" in message
    if names == "j i" and not order:  # Nothing tells which axis of the square is which.
        assert "or add" not in message
        return
    index = re.search(r"or add (\S+) to b.nc:v", message)[1]
    assert_array_equal(result(*DIFFERENCE[:3], f"b=b.nc:v{index}"), [0 * A, 0 * A])


def test_no_index_is_offered_for_a_transposed_grid():
    save_nc("a.nc", v=("time lat", A))
    save_nc("b.nc", v=("lat valid_time", A))
    message = refusal(*DIFFERENCE)
    assert "'time' and 'valid_time'" in message and "or add" not in message


def test_two_grids_of_one_place_are_no_outer_product():
    north = {"units": "degrees_north"}
    save_nc("a.nc", latitude=("latitude", LAT, north), v=("t latitude", A))
    save_nc("b.nc", y=("y", [-5.0, 5], north), v=("t y", A[:, :2]))
    assert_refused(DIFFERENCE, "'latitude' and 'y'", "regrid")
    ndfn(*DIFFERENCE[:3], "b=b.nc:v[:, 0]", "-o", "out.nc")
    assert list(xr.load_dataset("out.nc").coords) == ["latitude"]


def test_diff_pairs_axes_by_their_meaning():
    save_nc("a.nc", v=("latitude longitude", A))
    save_nc("b.nc", v=("lon lat", A.T))
    assert run("diff", "a.nc:v", "b.nc:v").returncode == 0


def test_outer_products_that_are_meant():
    save_nc("f.nc", x=("x", LAT), y=("y", LAT), w=("t", LAT), v=("y x", A))
    assert_array_equal(result("eval", "y*x", "y=f.nc:y", "x=f.nc:x"), np.outer(LAT, LAT))
    assert_array_equal(result("eval", "v*w", "v=f.nc:v", "w=f.nc:w"), A[..., None] * LAT)


def random_operand(rng, name, lengths, choices):
    """Saved with some of the dimensions, in any order and direction, with or without values."""
    dimensions = rng.permutation(list(choices))[: rng.integers(1, len(choices) + 1)].tolist()
    array = xr.DataArray(rng.uniform(1, 2, [lengths[d] for d in dimensions]), dims=dimensions)
    stored = array
    for number, dimension in enumerate(lengths):
        if dimension not in dimensions or dimension == "bare":
            continue
        values = 100 * number + 0.1 * np.arange(lengths[dimension])
        array = array.assign_coords({dimension: values})
        stored = stored.assign_coords({dimension: values.astype(rng.choice(["f4", "f8"]))})
        stored = stored.isel({dimension: slice(None, None, rng.choice([1, -1]))})
    stored.to_dataset(name="v").to_netcdf(f"{name}.nc")
    return array


@pytest.mark.parametrize("seed", range(60))
def test_random_operands_agree_with_xarray(seed):
    rng = np.random.default_rng(seed)
    lengths = {name: rng.integers(2, 4) for name in ("time", "lat", "lon")} | {"bare": 4}
    a, b, c = (random_operand(rng, name, lengths, lengths) for name in "abc")
    expected = (a - 2 * b) * c
    line = ["a=a.nc:v", "b=b.nc:v", "c=c.nc:v", "u=u.npy", "-o", "y.nc:y", "-q"]
    unnamed = rng.uniform(1, 2, [1] * rng.integers(0, expected.ndim + 1))
    np.save("u.npy", unnamed)
    ndfn("eval", "(a - 2*b)*c*u", *line)
    layout = xr.load_dataset("y.nc").y

    # The unnamed operand lies along the last axes of the common shape, in their direction.
    unnamed = rng.uniform(1, 2, layout.shape[layout.ndim - unnamed.ndim :])
    np.save("u.npy", unnamed)
    if seed % 2:
        mask, fill = (random_operand(rng, name, lengths, expected.dims) for name in "mf")
        line += ["m=m.nc:v", "--where", "m > 1.5", "--fill", "f.nc:v"]
    ndfn("eval", "(a - 2*b)*c*u", *line, "--overwrite")
    ours = xr.load_dataset("y.nc").y
    assert ours.dims == layout.dims and set(ours.dims) == set(expected.dims)
    weights = xr.ones_like(ours) * unnamed
    ours, weights = (x.sortby(list(x.coords)) if x.coords else x for x in (ours, weights))
    for name in expected.coords:
        np.testing.assert_allclose(ours[name], expected[name], rtol=1e-6)
    expected = expected * weights.variable
    if seed % 2:
        expected = expected.where(mask > 1.5, fill)
    assert_array_equal(ours, expected.transpose(*ours.dims))
