"""netCDF-3 in its three variants, as the netCDF library writes it."""

import struct
from pathlib import Path

import netCDF4
import numpy as np
import pytest
import xarray as xr

from support import assert_refused, ndfn, run, save_nc
from support.reading import assert_reads, listed, overwrite_bytes

MODELS = ["NETCDF3_CLASSIC", "NETCDF3_64BIT_OFFSET", "NETCDF3_64BIT_DATA"]
CUBE = np.arange(5 * 3 * 7).reshape(5, 3, 7)


@pytest.mark.parametrize("unlimited", [(), ["t"]])
@pytest.mark.parametrize("model", MODELS)
def test_every_type_whole_and_sliced(model, unlimited):
    types = ["i1", "i2", "f8", "i4", "f4"] + (
        ["u1", "u2", "u4", "i8", "u8"] if "DATA" in model else []
    )
    variables = {f"v_{code}": ("t y x", (CUBE + i).astype(code)) for i, code in enumerate(types)}
    save_nc("a.nc", model, unlimited, **variables, one=("", 2.5), row=("t", CUBE[:, 0, 0] * 1.5))
    for name, (_, values) in variables.items():
        assert_reads(f"a.nc:/{name}", values)
        assert_reads(f"a.nc:{name}[::-2, 1:, 2::3]", values[::-2, 1:, 2::3])
    assert_reads("a.nc:/one", 2.5)
    assert_reads("a.nc:/row", CUBE[:, 0, 0] * 1.5)


@pytest.mark.parametrize("code", ["i1", "i2"])
def test_a_lone_record_variable_has_no_padding(code):
    save_nc("a.nc", MODELS[0], ["t"], v=("t x", -CUBE[:, 0].astype(code)))
    assert_reads("a.nc", -CUBE[:, 0])


def test_records_in_many_tiles_on_several_threads():
    a, b = np.random.default_rng(0).normal(size=(2, 300, 1001))
    save_nc("a.nc", MODELS[1], ["t"], a=("t x", a.astype("f4")), b=("t x", b))
    assert_reads("a.nc:/b", b, "--threads", 3, "--memory", "512K")


def test_a_streamed_file_has_as_many_records_as_fit():
    save_nc("a.nc", MODELS[0], ["t"], v=("t y x", CUBE.astype("f4")))
    overwrite_bytes("a.nc", 4, b"\xff" * 4)
    assert_reads("a.nc:/v", CUBE)


@pytest.mark.parametrize("model", MODELS)
def test_the_conventions_are_those_of_netcdf_4(model):
    packed = {"scale_factor": 0.01, "add_offset": 273.15, "_FillValue": np.int16(-32767)}
    time = {"units": "days since 2000-01-01", "calendar": "noleap"}
    save_nc(
        "a.nc",
        model,
        ["time"],
        time=("time", [0.0, 59.0, 60.0], time),
        t=("time", np.int16([0, 1000, -32767]), packed),
    )
    assert_reads("a.nc", [273.15, 283.15, np.nan])
    assert_reads("a.nc:/t", [0, 1000, -32767], "--raw")
    assert_reads("a.nc:/t[time=2000-03-01]", 283.15)
    assert_reads("a.nc:/t@scale_factor", [0.01])
    ndfn("eval", "3*t", "--from", "a.nc", "-o", "b.nc:/t")
    with xr.open_dataset("a.nc") as old, xr.open_dataset("b.nc") as new:
        xr.testing.assert_allclose(new.t, 3 * old.t)


def test_an_unwritten_element_is_missing_and_text_is_refused():
    with netCDF4.Dataset("a.nc", "w", format=MODELS[0]) as file:
        file.createDimension("x", 2)
        file.createVariable("v", "f4", "x")[0] = 1
        file.createVariable("name", "S1", "x")
    assert_reads("a.nc", [1, np.nan])
    assert listed("a.nc")["/name"]["unreadable"] == "it holds text, not numbers"
    assert_refused(["show", "a.nc:/w"], "no such variable", "/v")


def test_it_is_never_written_to():
    save_nc("a.nc", MODELS[0], v=("x", [1.0]))
    assert_refused(["j0", "a.nc:/v", "-o", "a.nc:/w"], "netCDF-3", "nccopy")
    assert_refused(["j0", "a.nc:/v", "-o", "a.nc:/v", "--overwrite"], "netCDF-3", "nccopy")


def test_a_file_that_is_cut_anywhere_is_refused():
    save_nc("a.nc", MODELS[1], ["t"], v=("t x", CUBE[:2, 0].astype("f8"), {"units": "m"}))
    whole = Path("a.nc").read_bytes()
    for length in range(4, len(whole), 9):
        Path("cut.nc").write_bytes(whole[:length])
        assert_refused(["stats", "cut.nc:/v"], "cut short")


def test_a_header_beyond_its_limits_is_refused_before_it_is_read():
    start = b"CDF\1" + bytes(12) + struct.pack(">III4s", 12, 1, 1, b"a")
    Path("text.nc").write_bytes(start + struct.pack(">II", 2, 17 << 20))
    assert_refused(["info", "text.nc"], "limit of 16 MiB")
    Path("numbers.nc").write_bytes(start + struct.pack(">II", 1, 2 << 20))
    assert_refused(["info", "numbers.nc"], "limit of 1048576 numbers")


def test_other_formats_come_with_a_way_to_convert_them():
    starts = {b"GRIB\0\0\0\2": b"cdo", b"SIMPLE  = T": b"astropy", b"II*\0": b"gdal_translate"}
    for start, remedy in starts.items():
        Path("x").write_bytes(start + bytes(99))
        done = run("info", "x")
        assert done.returncode == 2 and remedy in done.stderr


def test_a_name_that_an_old_library_padded_with_nuls():
    save_nc("a.nc", MODELS[0], longer=("x", [1.0]))
    Path("a.nc").write_bytes(Path("a.nc").read_bytes().replace(b"longer", b"v" + bytes(5)))
    assert_reads("a.nc:/v", [1])
