"""Results that --pack stores as scaled integers."""

import netCDF4
import numpy as np
import pytest

from support import assert_refused, ndfn
from support.reading import assert_reads


@pytest.mark.parametrize("code", ["int8", "uint8", "int16", "uint16", "int32", "int64"])
def test_netcdf_unpacks_them(code):
    x = np.array([270.0, 271.3, np.nan, 280.26, 290])
    np.save("x.npy", x)
    ndfn(
        "eval", "x", "x=x.npy", "--where", "x != 290", "--pack", f"{code}:0.5,270", "-o", "a.nc:/t"
    )
    expected = [270, 271.5, np.nan, 280.5, np.nan]
    with netCDF4.Dataset("a.nc") as file:
        assert (file["t"].dtype, file["t"].scale_factor, file["t"].add_offset) == (code, 0.5, 270)
        np.testing.assert_array_equal(file["t"][:].filled(np.nan), expected)
    assert_reads("a.nc", expected)


def test_a_fill_is_packed_like_any_value():
    ndfn("abs", "[1,2]", "--where", "x > 1", "--fill", 5, "--pack", "i2:0.1", "-o", "a.h5")
    assert_reads("a.h5", [50, 20], "--raw")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("328 --pack int16:0.01,0 -o a.nc", "328 does not fit"),
        ("inf --pack int16:0.01,0 -o a.nc", "inf does not fit"),
        ("-32767 --pack int16:1,0 -o a.nc", "_FillValue"),
        ("1j --pack int16:1,0 -o a.nc", "complex"),
        ("1 --pack float32:1,0 -o a.nc", "not an integer type"),
        ("1 --pack int16:0,0 -o a.nc", "cannot be 0"),
        ("1 --pack int16 -o a.nc", "TYPE:SCALE,OFFSET"),
        ("1 --pack int16:1,0 -o a.npy", "HDF5"),
        ("1 --pack int16:1,0", "HDF5"),
        ("1 --pack int16:1,0 --dtype f4 -o a.nc", "--dtype"),
        ("1 --pack int16:1,0 --attr scale_factor=2 -o a.nc", "scale_factor"),
    ],
)
def test_refusals(line, words):
    value, *options = line.split()
    assert_refused(["eval", "x", f"x={value}", *options], words)
