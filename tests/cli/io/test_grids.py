"""A result keeps all that says where its elements lie."""

import os
import shutil
import subprocess
from pathlib import Path

import h5py
import netCDF4
import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_array_equal

from support import assert_refused, ndfn, save_nc

PLANE = np.arange(12.0).reshape(3, 4)
FIELD = np.arange(48.0).reshape(2, 2, 3, 4)


def characters(texts, width):
    return np.array(texts, f"S{width}").view("S1").reshape(len(texts), width)


@pytest.fixture(params=["NETCDF4", "NETCDF4_CLASSIC"])
def model_output(request):
    days = {"units": "days since 2000-01-01", "calendar": "noleap", "bounds": "time_bnds"}
    hybrid = {"formula_terms": "sigma: lev ps: ps ptop: ptop", "bounds": "lev_bnds"}
    links = {
        "coordinates": "lat lon height region absent",
        "grid_mapping": "crs",
        "cell_measures": "area: cell_area volume: elsewhere",
    }
    save_nc(
        "in.nc",
        request.param,
        unlimited=["time"],
        time=("time", [0.5, 1.5], days | {"actual_range": [0.5, 1.5]}),
        time_bnds=("time nv", [[0.0, 1], [1, 2]]),
        lev=("lev", [0.25, 0.75], hybrid),
        lev_bnds=("lev nv", [[0, 0.5], [0.5, 1]], {"formula_terms": "sigma: lev_bnds ps: ps"}),
        ps=("time y x", FIELD[0] + 900),
        ptop=("", 10.0),
        lat=("y x", PLANE.astype("f4"), {"units": "degrees_north", "bounds": "corners"}),
        corners=("y x corner", FIELD.reshape(3, 4, 4)),
        lon=("x y", PLANE.T.astype("i2"), {"scale_factor": 0.5, "_FillValue": np.int16(5)}),
        height=("", 2.0, {"units": "m"}),
        region=("y letters", characters(["north", "mid", "south"], 6)),
        crs=("", np.bytes_(b"\0"), {"grid_mapping_name": "polar_stereographic"}),
        cell_area=("y x", PLANE + 1, {"units": "m2", "coordinates": "lat lon"}),
        t=("time lev y x", FIELD, links),
        other=("x", PLANE[0]),
    )


def load(path):
    return xr.load_dataset(path, decode_times=False, decode_coords=False)


def assert_netcdf_reads(path):
    """Returns the file's kind."""
    subprocess.run(["ncdump", path], check=True, capture_output=True)
    return subprocess.run(["ncdump", "-k", path], capture_output=True).stdout.decode().strip()


@pytest.mark.parametrize(
    ("index", "selection"),
    [
        ("", {}),
        ("[1:, :, ::-1, 1:3]", {"time": [1], "y": [2, 1, 0], "x": [1, 2]}),
        ("[1, 0]", {"time": 1, "lev": 0}),
        ("[:, :, 2]", {"y": 2}),
        ("[0, 1, 2, 3]", {"time": 0, "lev": 1, "y": 2, "x": 3}),
        ("[:0]", {"time": []}),
    ],
)
@pytest.mark.parametrize("options", [[], ["--compress", "zstd"]])
def test_all_is_carried_and_sliced(model_output, index, selection, options):
    ndfn("abs", f"in.nc:t{index}", "-o", "out.nc:t", *options)
    with h5py.File("out.nc") as file:
        links = {k: v.decode() for k, v in file["t"].attrs.items() if k[0] in "cg"}
    scalars = [name for name in ("time", "lev") if isinstance(selection.get(name), int)]
    assert links == {
        "coordinates": " ".join(["lat lon height region", *scalars]),
        "grid_mapping": "crs",
        "cell_measures": "area: cell_area",
    }
    if options:
        return
    assert_netcdf_reads("out.nc")
    ours, theirs = load("out.nc"), load("in.nc").drop_vars("other").isel(selection)
    theirs.cell_area.attrs.pop("coordinates")
    if "time" in selection:
        theirs.time.attrs.pop("actual_range")
    assert set(ours.variables) == set(theirs.variables)
    for name in set(ours.variables) - {"t"}:
        xr.testing.assert_identical(ours.variables[name], theirs.variables[name])
    assert_array_equal(ours.t, theirs.t)
    with netCDF4.Dataset("out.nc") as file:
        assert [n for n, d in file.dimensions.items() if d.isunlimited()] == (
            [] if "time" in scalars else ["time"]
        )


def test_netcdf_can_append_to_a_result(model_output):
    ndfn("abs", "in.nc:t", "-o", "out.nc:y")
    with netCDF4.Dataset("out.nc", "a") as file:
        file["time"][2], file["time_bnds"][2], file["y"][2] = 2.5, [2, 3], 7
    assert ndfn("show", "out.nc:y[:, 0, 0, 0]") == b"0 24 7\n"


def test_within_the_input_file_what_is_there_is_shared(model_output):
    before, kind = load("in.nc"), assert_netcdf_reads("in.nc")
    ndfn("eval", "a = -t; b = t > 5", "t=in.nc:t", "-o", "a=in.nc:a", "-o", "b=in.nc:b")
    assert set(load("in.nc").variables) == set(before.variables) | {"a", "b"}
    ndfn("abs", "in.nc:t[1:, :, 1:]", "-o", "in.nc:part", "--attr", "note=x", "--attr", "n=3")
    after = load("in.nc")
    assert assert_netcdf_reads("in.nc") == kind
    xr.testing.assert_identical(after[list(before.variables)], before)
    assert after.part.dims == ("time_1", "lev_1", "y_1", "x")
    assert after.lev_1.formula_terms == "sigma: lev_1 ps: ps_1 ptop: ptop"
    assert after.part.coordinates == "lat_1 lon_1 height region_1"
    assert_array_equal(after[after.lat_1.bounds], before.corners[1:])
    assert_array_equal(after[after.time_1.bounds], before.time_bnds[1:])
    assert_array_equal(after.region_1, before.region[1:])


def test_a_result_may_take_the_name_of_its_coordinates(model_output):
    ndfn("abs", "in.nc:t[0, 0]", "-o", "out.nc:lat")
    ours = load("out.nc")
    assert_array_equal([ours.lat, ours[ours.lat.coordinates.split()[0]]], [FIELD[0, 0], PLANE])


def test_coordinates_in_other_groups_and_the_long_form_of_a_mapping():
    with netCDF4.Dataset("in.nc", "w") as file:
        file.createDimension("x", 4)
        file.createVariable("x", "f8", "x")[:] = PLANE[0]
        file.createVariable("crs", "i4").grid_mapping_name = "mercator"
        file.createVariable("/geo/lat", "f8", "x")[:] = PLANE[1]
        file.createVariable("/geo/lon", "f8", "x")[:] = PLANE[2]
        variable = file.createVariable("/data/v", "f8", "x")
        variable[:] = 1
        variable.setncatts({"coordinates": "/geo/lat ../geo/lon", "grid_mapping": "crs: x gone"})
    ndfn("abs", "in.nc:/data/v", "-o", "out.nc:/g/y")
    with netCDF4.Dataset("out.nc") as file:
        assert (file["g/y"].coordinates, file["g/y"].grid_mapping) == ("lat lon", "crs: x")
        assert_array_equal([file["g/lat"][:], file["g/lon"][:]], PLANE[1:])


def test_large_coordinates_are_copied_in_parts():
    places = np.arange(700 * 900, dtype="f4").reshape(700, 900)
    save_nc("in.nc", lat=("y x", places), v=("y x", places, {"coordinates": "lat"}))
    for name, options in (("plain.nc", []), ("packed.nc", ["--compress", "gzip"])):
        ndfn("abs", "in.nc:v[::-1, 3:]", "-o", name, *options)
        assert_array_equal(load(name).lat, places[::-1, 3:])
    assert Path("packed.nc").stat().st_size < places.nbytes / 2


def test_a_rerun_replaces_a_file_of_results_whole(model_output):
    ndfn("abs", "in.nc:t", "-o", "fresh.nc:y")
    for index in ("[:1]", "[1, 0]", "", ""):
        ndfn("abs", f"in.nc:t{index}", "-o", "out.nc:y", "--overwrite")
    assert Path("out.nc").read_bytes() == Path("fresh.nc").read_bytes()


def test_reruns_of_two_results_in_one_file_leave_no_stale_coordinates(model_output):
    for index in ("[:1]", "", ""):
        for name in "ab":
            ndfn("abs", f"in.nc:t{index}", "-o", f"out.nc:{name}", "--overwrite")
            assert_netcdf_reads("out.nc")
    ours = load("out.nc")
    assert ours.a.dims == ours.b.dims == ("time", "lev", "y", "x")
    assert len(ours.variables) == len(load("in.nc").variables)
    assert_array_equal(ours[ours.time.bounds], [[0, 1], [1, 2]])


@pytest.mark.parametrize("title", [None, "mine"])
def test_a_script_of_two_commands_follows_a_growing_input(title):
    days = {"units": "days since 2000-01-01", "bounds": "edges"}
    for steps in (2, 3, 4, 4):
        times = np.arange(steps) + 0.5
        edges = ("time nv", np.transpose([times - 0.5, times + 0.5]))
        save_nc("in.nc", time=("time", times, days), edges=edges, t=("time", times))
        for name in "ab":
            ndfn("abs", "in.nc:t", "-o", f"out.nc:{name}", "--overwrite")
        ours = load("out.nc")
        assert ours.a.dims == ours.b.dims == ("time",) and len(ours.variables) == 4
        assert_array_equal(ours[ours.time.bounds], edges[1])
        if title:
            with netCDF4.Dataset("out.nc", "a") as file:
                file.title = title


@pytest.mark.parametrize("group", ["", "/g"])
def test_variables_that_netcdf_added_keep_their_dimensions(group):
    save_nc("in.nc", a=("lat lon", PLANE), b=("time x", PLANE), c=("z", PLANE[0]))
    ndfn("abs", "in.nc:b", "-o", "out.nc:b")
    ndfn("abs", "in.nc:a", "-o", f"out.nc:{group}/a")
    with netCDF4.Dataset("out.nc", "a") as file:
        file.createVariable(f"{group}/mine", "f8", ("lat", "lon"))[:] = PLANE
    for name in "bcb":
        ndfn("abs", f"in.nc:{name}", "-o", "out.nc:b", "--overwrite")
        assert_netcdf_reads("out.nc")
        with netCDF4.Dataset("out.nc") as file:
            assert file[f"{group}/mine"].dimensions == ("lat", "lon")
            assert file["b"].dimensions == {"b": ("time", "x"), "c": ("z",)}[name]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"positive": "down"}, {"positive": "up"}),
        ({"standard_name": "depth"}, {"standard_name": "height"}),
        ({}, {"units": "m"}),
    ],
)
def test_equal_numbers_of_another_meaning_are_not_shared(first, second):
    for name, attributes in (("a", first), ("b", second)):
        save_nc("in.nc", z=("z", PLANE[0], attributes), v=("z", PLANE[1]))
        ndfn("abs", "in.nc:v", "-o", f"out.nc:{name}")
    assert load("out.nc").b.z_1.attrs == second


def test_coordinates_that_end_before_their_dimension():
    save_nc("in.nc", unlimited=["t"], t=("t", np.int32([5, 6])), v=("t", PLANE[0]))
    ndfn("abs", "in.nc:v[1:3]", "-o", "out.nc")
    with netCDF4.Dataset("out.nc") as file:
        assert file["t"][:].tolist() == [6, None]


def test_a_result_is_read_without_its_name(model_output):
    ndfn("abs", "in.nc:t[1]", "-o", "out.nc")
    assert ndfn("diff", "out.nc", "in.nc:t[1]") == b""
    assert_refused(["stats", "in.nc"], "several", "/other, /t")


def test_a_rerun_keeps_what_the_user_stored(model_output):
    ndfn("abs", "in.nc:t", "-o", "out.nc:y")
    with h5py.File("out.nc", "r+") as file:
        file["mine"] = PLANE
        file["y"].attrs["coordinates"] = "mine"
        file.create_dataset("x_2", data=PLANE[0], track_order=True).make_scale()
        file.create_dataset("series", data=[1, 2]).dims[0].attach_scale(file["time"])
    ndfn("abs", 1, "-o", "out.nc:y", "--overwrite")
    with h5py.File("out.nc") as file:
        assert {"mine", "x_2", "series", "time", "time_bnds"} <= set(file)

    save_nc("own.nc", x=("x", PLANE[0]), v=("x", PLANE[1]))
    for operand in ("own.nc:v", 1):
        ndfn("abs", operand, "-o", "own.nc:v", "--overwrite")
    assert_array_equal(load("own.nc").x, PLANE[0])


def test_the_classic_model_takes_coordinates_of_other_types():
    save_nc("classic.nc", "NETCDF4_CLASSIC", unlimited=["n"], v=("n", [1.0, 2]))
    save_nc(
        "in.nc",
        unlimited=["time"],
        time=("time", np.int64([5, 2**40]), {"_FillValue": np.int64(-1), "list": ["a", "b"]}),
        site=("site", ["Oslo", "\u00c5re", ""]),
        code=("site", np.uint8([1, 2, 200]), {"flag_values": np.uint8([1, 200])}),
        owner=("site", ["a", "bc", "d"]),
        v=("time site", PLANE[:2, :3], {"coordinates": "code owner"}),
    )
    for name in "ab":
        ndfn("abs", "in.nc:v", "-o", f"classic.nc:{name}", "--attr", "big=5000000000")
    assert assert_netcdf_reads("classic.nc") == "netCDF-4 classic model"
    subprocess.run(["nccopy", "-k", "classic", "classic.nc", "old.nc"], check=True)
    for name in "ab":
        xr.testing.assert_equal(xr.load_dataset("classic.nc")[name], xr.load_dataset("in.nc").v)
    assert ndfn("diff", "classic.nc:a", "in.nc:v") == b""
    assert_refused(["abs", 1, "-o", "classic.nc:/g/y"], "classic", "groups")
    for dtype in ("u1", "u4", "i8"):
        assert_refused(["abs", 1, "-o", "classic.nc:y", "--dtype", dtype], "classic", "--dtype")
    save_nc("ns.nc", t=("t", [2**60 + 1]), v=("t", [1.0]))
    assert_refused(["abs", "ns.nc:v", "-o", "classic.nc:y"], "coordinates 't'", str(2**60 + 1))


GRID_FOLDER = (
    Path(os.environ["NDFN_GRID_SAMPLES"]).resolve() if "NDFN_GRID_SAMPLES" in os.environ else None
)
PUBLIC_GRIDS = {
    "rotated_pole.nc": "air_pressure_at_sea_level",
    "stereographic.nc": "data",
    "nemo.nc": "tos",
    "ostia_monthly.nc": "surface_temperature",
}


def cdo_grid(path):
    """CDO prints memory that it never set for some grids, so glibc is told to fill that."""
    environment = os.environ | {
        "MALLOC_PERTURB_": "7",
        "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0",
    }
    line = ["cdo", "-s", "griddes", path]
    return subprocess.run(line, check=True, capture_output=True, env=environment).stdout


@pytest.mark.skipif(not GRID_FOLDER or not shutil.which("cdo"), reason="needs samples and CDO")
@pytest.mark.parametrize("name", PUBLIC_GRIDS)
def test_public_files_keep_their_grid_for_xarray_and_cdo(name):
    path, variable = GRID_FOLDER / name, PUBLIC_GRIDS[name]
    ndfn("erf", f"{path}:{variable}", "-o", "out.nc:e")
    for decoding in (True, "all"):
        ours, theirs = (xr.load_dataset(p, decode_coords=decoding) for p in ("out.nc", path))
        xr.testing.assert_identical(
            ours.e.coords.to_dataset(), theirs[variable].coords.to_dataset()
        )
    assert cdo_grid("out.nc") == cdo_grid(path)
    # CDO takes an unlimited y for time, so it sees the whole grid only in a copy without that.
    for source, copy in (("out.nc", "ours.nc"), (path, "theirs.nc")):
        subprocess.run(["nccopy", "-u", source, copy], check=True)
    assert cdo_grid("ours.nc") == cdo_grid("theirs.nc")
