import json

import h5py
import netCDF4
import numpy as np
import pytest
import xarray as xr

from support import assert_refused, assert_same_bits, ndfn, result, run

NAN = np.nan


def save_variable(values, dtype, fill=None, **attributes):
    with netCDF4.Dataset("in.nc", "w") as file:
        file.createDimension("t", None)
        variable = file.createVariable("v", dtype, "t", fill_value=fill)
        variable.set_auto_maskandscale(False)
        variable[:] = np.array(values, dtype)
        variable.setncatts(attributes)


def read_back(path, name="result"):
    """The values with NaN for missing, on which netCDF4-python and xarray agree."""
    with netCDF4.Dataset(path) as file:
        masked = file[name][:]
    values = masked.astype(float).filled(NAN)
    assert (np.ma.getmaskarray(masked) == np.isnan(values)).all()
    np.testing.assert_array_equal(xr.load_dataset(path)[name], values)
    return values


@pytest.mark.parametrize(
    ("values", "dtype", "fill", "attributes", "expected"),
    [
        (
            [0, 1000, -32767],
            "i2",
            -32767,
            {"scale_factor": 0.01, "add_offset": 273.15},
            [273.15, 283.15, NAN],
        ),
        ([1e-10], "f4", None, {"scale_factor": 1, "add_offset": 0}, np.float32([1e-10])),
        (
            [10, -100, -1, -3],
            "i2",
            -1,
            {"_Unsigned": "true", "valid_range": np.int16([0, -6]), "scale_factor": 0.5},
            [5, 32718, NAN, NAN],
        ),
        (
            [0, 4, 5],
            "i2",
            None,
            {"valid_range": np.int16([0, 4]), "scale_factor": -1},
            [-0.0, -4, NAN],
        ),
        ([1, -9999], "f4", -9999, {}, np.float32([1, NAN])),
        ([1, 7, 8], "i4", None, {"missing_value": np.int32([7, 8])}, [1, NAN, NAN]),
        ([1, NAN], "f8", NAN, {}, [1, NAN]),
        ([-1, 2, 9.969209968386869e36], "f4", None, {"valid_min": 0}, np.float32([NAN, 2, NAN])),
        ([5, -9223372036854775806], "i8", None, {}, [5, NAN]),
        ([255, 3], "u1", None, {}, [255.0, 3]),
        ([255, 3], "u1", False, {}, [255.0, 3]),
    ],
)
def test_unpacking(values, dtype, fill, attributes, expected):
    save_variable(values, dtype, fill, units="K", **attributes)
    expected = np.asarray(expected)
    assert_same_bits(result("eval", "v", "v=in.nc:/v"), expected)
    if dtype != "i8":  # whose fill is no float64 value
        assert_same_bits(
            result("eval", "v", "v=in.nc:/v", "--raw", "--dtype", dtype), np.array(values, dtype)
        )
    counts = json.loads(ndfn("eval", "3*v", "v=in.nc:/v", "-o", "out.nc", "--json", "--strict"))[
        "counts"
    ]
    assert (counts["missing"], counts["masked"]) == (np.isnan(expected).sum(), 0)
    np.testing.assert_array_equal(read_back("out.nc"), 3 * expected)
    with netCDF4.Dataset("out.nc", "a") as file:
        assert [key for key in file["result"].ncattrs() if "ndfn" not in key] == ["_FillValue"]
        file.createVariable("appended", "f4", "t")[:] = 1


def test_an_attribute_of_the_wrong_type_is_reported():
    with h5py.File("in.h5", "w") as file:
        file["v"] = np.int16([1, 2])
        file["v"].attrs["missing_value"] = 1.5
    done = run("abs", "in.h5")
    assert done.stdout == b"1 2\n" and b"missing_value attribute is not applied" in done.stderr


@pytest.mark.parametrize("group", ["", "g/"])
def test_netcdf_known_only_by_its_dimensions_is_written_as_it_is_read(group: str) -> None:
    with h5py.File("old.h5", "w") as file:
        file[group + "x"] = [0.5, 1.5]
        file[group + "v"] = np.int16([1, -32767])
        file[group + "x"].make_scale("x")
        file[group + "x"].attrs["_Netcdf4Dimid"] = np.int32(0)
        file[group + "v"].dims[0].attach_scale(file[group + "x"])
    assert ndfn("abs", f"old.h5:/{group}v") == b"1 nan\n"
    output = f"old.h5:/{group}y"
    assert_refused(["eval", "x", "x=-32767", "--dtype", "i2", "-o", output], "read as missing")
    ndfn("eval", "x > 1", f"x=old.h5:/{group}x", "-o", output)
    with h5py.File("old.h5") as file:
        assert_same_bits(file[group + "y"][:], np.int8([0, 1]))


def test_hdf5_s_own_fill_value_marks_nothing():
    with h5py.File("in.h5", "w") as file:
        file.create_dataset("v", data=np.int16([7, -32767]), fillvalue=7)
    assert ndfn("abs", "in.h5") == b"7 32767\n"


def test_integers_with_gaps_do_not_widen_the_result():
    save_variable([1, -1], "i2", -1)
    np.save("x.npy", np.float32([2, 2]))
    assert_same_bits(result("eval", "n*x", "n=in.nc:/v", "x=x.npy"), np.float32([2, NAN]))


def test_missing_elements_are_neither_computed_nor_filled():
    values = np.tile([1, -9, 5, 4, NAN], 3000)
    save_variable(values, "f4", -9)
    line = ["eval", "where(v > 0, 7, 8)", "v=in.nc:/v", "--where", "v != 5", "--block", 100]
    for fill in ("0", "linspace(0,0,15000)"):
        assert_same_bits(
            result(*line, "--fill", fill), np.tile(np.float32([7, NAN, 0, 7, 8]), 3000)
        )
    report = json.loads(ndfn(*line, "--fill", 0, "--dtype", "i2", "-o", "out.nc", "--json"))
    assert (report["counts"]["masked"], report["counts"]["missing"]) == (3000, 3000)
    np.testing.assert_array_equal(read_back("out.nc")[:5], [7, NAN, 0, 7, 8])
    assert ndfn("eval", "k*v", "k=1", "v=in.nc:/v[:4]", "--deriv", "k", "--upstream", 1) == b"10\n"
    assert ndfn("eval", "x", "x=arange(3)", "--where", "in.nc:/v[:3]", "--fill", 9) == b"0 9 2\n"
    assert ndfn("eval", "x + v", "x=arange(2)", "v=in.nc:/v[1]", "--strict") == b"nan nan\n"


def test_missing_elements_in_integer_and_bool_results():
    save_variable([255, -9, 0], "f4", -9)
    line = ["eval", "v", "v=in.nc:/v"]
    assert_refused([*line, "--dtype", "i2", "-o", "y.npy"], "missing", "--fill")
    assert result(*line, "--dtype", "i2", "--fill", -1).tolist() == [255, -1, 0]
    assert_refused([*line, "--dtype", "u1", "-o", "y.nc"], "_FillValue")
    ndfn(*line, "--dtype", "u1", "-o", "y.nc", "--attr", "_FillValue=9")
    np.testing.assert_array_equal(read_back("y.nc"), [255, NAN, 0])
    ndfn("eval", "v > 1", "v=in.nc:/v", "-o", "c.nc")
    np.testing.assert_array_equal(read_back("c.nc"), [1, NAN, 0])


@pytest.mark.parametrize("value", [1e36, NAN])
def test_a_value_that_does_not_fit_is_never_clamped(value):
    np.save("x.npy", [value])
    assert_refused(["abs", "x.npy", "--dtype", "int32", "-o", "y.nc"], "does not fit int32")


@pytest.fixture
def era():
    rng = np.random.default_rng(1)
    data = xr.Dataset(
        {
            "tp": (("time", "lat", "lon"), rng.uniform(1, 2, (4, 4, 4)), {"units": "m"}),
            "a": (("lon", "lat"), rng.uniform(1, 2, (4, 4))),
            "w": ("time", rng.uniform(1, 2, 4)),
            "b": (("site", "member"), rng.uniform(1, 2, (2, 3))),
        },
        {
            "time": np.arange("2001-01", "2001-05", dtype="M8[M]").astype("M8[ns]"),
            "lat": ("lat", np.float32([10, 20, 30, 40]), {"units": "degrees_north"}),
            "lon": [0, 0.5, 1, 1.5],
            "site": ["Oslo", "\u00c5re"],
        },
    )
    packed = {"lon": {"dtype": "i2", "scale_factor": 0.5, "_FillValue": -1}}
    data.to_netcdf("era.nc", unlimited_dims=["time", "member"], encoding=packed)
    return data


def assert_result(path, expected, name="result", **options):
    ours = xr.load_dataset(path, **options)[name]
    assert ours.dims == expected.dims
    xr.testing.assert_allclose(ours, expected, rtol=1e-14)
    return ours


def test_axes_match_by_name_and_coordinates_are_carried(era):
    operands = ["a=era.nc:/a[::-2]", "w=era.nc:/w", "b=era.nc:/b[::-1]", "tp=era.nc:/tp[:,:,::-2]"]
    options = ["--where", "a > w", "--compress", "gzip", "--attr", "units=mm", "--strict"]
    ndfn("eval", "a*b + tp/w", *operands, "-o", "out.nc", *options)
    part = era.isel(lon=slice(None, None, -2), site=slice(None, None, -1))
    ours = assert_result("out.nc", (part.tp / part.w + part.a * part.b).where(part.a > part.w))
    assert (ours.lat.units, ours.lat.dtype, ours.units) == ("degrees_north", "f4", "mm")


def test_coordinates_as_operands_masks_and_gradients(era):
    ndfn("eval", "tp*lat", "tp=era.nc:/tp[0]", "lat=era.nc:/lat", "-o", "a.nc", "--strict")
    assert_result("a.nc", era.tp.isel(time=0) * era.lat)
    ndfn("abs", "era.nc:/tp", "--where", 0, "--fill", "era.nc:/a", "-o", "b.nc")
    assert_result("b.nc", 0 * era.tp + era.a)
    gradient = ["a=era.nc:/a", "tp=era.nc:/tp", "--deriv", "a", "--upstream", "era.nc:/w"]
    ndfn("eval", "a*tp", *gradient, "-o", "c.nc")
    assert_result("c.nc", (era.tp * era.w).sum("time").T)


def test_an_unnamed_operand_goes_by_position_with_the_warning(era):
    done = run("eval", "tp*n", "tp=era.nc:/tp", "n=arange(4)", "-o", "out.nc")
    assert done.returncode == 0 and b"[:,None,None]" in done.stderr
    assert_result("out.nc", era.tp * np.arange(4))


def test_dimensions_that_disagree(era):
    line = ["eval", "tp*w", "tp=era.nc:/tp"]
    assert_refused(["eval", "a*b", "a=era.nc:/w[1:]", "b=era.nc:/w[:-1]"], "of 'time' differ")
    assert_refused([*line, "w=era.nc:/w[:1]"], "'time' has length 4", "and 1")
    assert_refused([*line, "w=1", "--where", "era.nc:/b"], "no dimension 'site'")
    assert_refused(["j0", 1, "-o", "era.nc:/lat", "--overwrite"], "is a dimension")
    ndfn("eval", "v - w", "v=era.nc:/w[1:]", "w=era.nc:/w[:-1][None][0]", "-o", "step.nc")
    assert_result("step.nc", era.w.diff("time"))


def test_results_inside_the_netcdf_file(era):
    with netCDF4.Dataset("era.nc", "a") as file:
        group = file.createGroup("theirs")
        group.createDimension("k", 9)
        group.createVariable("v", "f4", "k")[:] = 1
    for factor in (2, 3):
        ndfn(
            "eval",
            f"{factor}*tp*b",
            "tp=era.nc:/tp",
            "b=era.nc:/b",
            "-o",
            "era.nc:/y",
            "--overwrite",
        )
    ndfn("abs", "era.nc:/a[1:]", "-o", "era.nc:/part")
    ndfn("abs", "era.nc:/a", "-o", "era.nc:/ours/a")
    assert_result("era.nc", 3 * era.tp * era.b, "y")
    assert_result("era.nc", era.a[1:].rename(lon="lon_1"), "part")
    xr.testing.assert_identical(xr.load_dataset("era.nc")[list(era)], era)
    with netCDF4.Dataset("era.nc", "a") as file:
        assert (file["ours/a"].dimensions, file["theirs/v"].dimensions) == (("lon", "lat"), ("k",))
        file["ours"].createVariable("appended", "f4", "lon_1")[:] = 1
    with h5py.File("era.nc") as file:
        users = [file[reference].name for reference, _ in file["site"].attrs["REFERENCE_LIST"]]
        assert sorted(users) == ["/b", "/y"]


def test_unlimited_dimensions_can_still_grow():
    save_variable([1, 2, 3], "i2")
    ndfn("eval", "2*v", "v=in.nc:/v", "-o", "in.nc:/v", "--overwrite")
    ndfn("eval", "v + 1", "v=in.nc:/v", "-o", "in.nc:/w", "--chunks", 2)
    ndfn("eval", "0 - v", "v=in.nc:/v", "-o", "in.nc:/short")
    with netCDF4.Dataset("in.nc", "a") as file:
        file["v"][3:5] = [8, 10]
        file["w"][4] = 11
    np.testing.assert_array_equal(read_back("in.nc", "w"), [3, 5, 7, NAN, 11])
    assert ndfn("eval", "v + s", "v=in.nc:/v", "s=in.nc:/short", "--strict") == b"0 0 0 nan nan\n"
    assert ndfn("abs", "in.nc:/short[::-2]") == b"nan 6 2\n"


def test_what_netcdf_s_readers_could_not_take_is_refused():
    with netCDF4.Dataset("data", "w") as file:
        file.createDimension("a", 2)
        file.createDimension("b", 1)
        file.createVariable("b", "f4", "a")[:] = [4, 5]
    assert ndfn("abs", "data:/b") == b"4 5\n"
    assert_refused(["j0", 1, "-o", "data:/b", "--overwrite"], "is a dimension")
    assert_refused(["j0", 1, "-o", "data:/y", "--dtype", "f2"], "netCDF has no float16")
    assert_refused(["j0", 1, "-o", "data:/temp\udce9"], "UTF-8")
    assert_refused(["j0", 1, "-o", "data:/y", "--attr", "k" * 256 + "=1"], "255 bytes")
    assert_refused(["abs", 65535, "-o", "data:/y", "--dtype", "u2"], "_FillValue")


def test_a_scalar_in_netcdf_known_only_by_its_dimensions_has_the_default_fill():
    with h5py.File("old.h5", "w") as file:
        file["x"], file["unset"] = [0.5], np.int16(-32767)
        file["x"].make_scale("x")
        file["x"].attrs["_Netcdf4Dimid"] = np.int32(0)
    assert ndfn("show", "old.h5:/unset") == b"nan\n"
