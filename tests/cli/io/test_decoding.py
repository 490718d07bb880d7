"""The attributes of packing, in the types and spellings that writers give them."""

import h5py
import numpy as np
import pytest

from support import assert_refused, ndfn, result, save_nc

NAN = np.nan
F4 = np.float32
NCEP = {"scale_factor": F4(0.01), "add_offset": F4(477.66)}


def save_dataset(values, dtype, attributes):
    with h5py.File("in.h5", "w") as file:
        file["v"] = np.array(values, dtype)
        file["v"].attrs.update(attributes)


@pytest.mark.parametrize(
    ("values", "dtype", "attributes", "expected"),
    [
        # Ranges in unpacked units, with their ends included.
        ([-32766, -12766, -12765], "i2", NCEP | {"valid_range": F4([150, 350])}, [150, 350, NAN]),
        ([-22766, 0], "i2", NCEP | {"valid_range": [150.0, 350.0]}, [250, NAN]),
        ([-22766, 0], "i2", NCEP | {"valid_max": F4(350)}, [250, NAN]),
        ([-22766, 0], "i2", NCEP | {"valid_range": "150, 350"}, [250, NAN]),
        ([1, 2, 7], "i2", {"scale_factor": -0.5, "valid_range": [-3.0, -1.0]}, [NAN, -1, NAN]),
        ([1, 200], "u1", {"scale_factor": 0.5, "valid_range": [-10.0, 1000.0]}, [0.5, 100]),
        # Ranges in stored units.
        ([5, 11], "i2", {"scale_factor": 0.5, "valid_range": [0, 10]}, [2.5, NAN]),
        ([5, 10001], "i2", {"scale_factor": F4(1e-4), "valid_range": [0.0, 1e4]}, [5e-4, NAN]),
        ([1, 7500], "i2", {"scale_factor": F4(0.02), "valid_range": F4([7500, 32767])}, [NAN, 150]),
        ([0, 1, 3], "i2", {"valid_range": [0.5, 2.5]}, [NAN, 1, NAN]),
        ([-1, 5], "i2", {"valid_range": [0, 10**6]}, [NAN, 5]),
        ([-1, 5], "i1", {"valid_min": 1000}, [NAN, NAN]),
        ([0.1, 0.2], "f4", {"valid_max": 0.1}, [0.1, NAN]),
        ([1, 3e38], "f4", {"valid_range": [-1e300, 1e300]}, [1, 3e38]),
        # Fills of another type.
        ([1, 1e20], "f4", {"missing_value": 1e20}, [1, NAN]),
        ([1, -9999.9], "f4", {"_FillValue": -9999.9}, [1, NAN]),
        ([1, 0.1], "f2", {"_FillValue": 0.1}, [1, NAN]),
        ([1e20, F4(1e20), 1], "f8", {"missing_value": F4(1e20)}, [NAN, NAN, 1]),
        ([1, -9999], "i2", {"missing_value": [1e20, -9999.0]}, [1, NAN]),
        ([1, -9999], "i2", {"scale_factor": F4(0.01), "missing_value": F4(-99.99)}, [0.01, NAN]),
        # Signs.
        ([1, 200, 255], "u1", {"_Unsigned": "false", "_FillValue": np.uint8(255)}, [1, -56, NAN]),
        ([1, 65535], "u2", {"_Unsigned": "False", "valid_min": np.int16(-1)}, [1, -1]),
        ([1, -2, -1], "i2", {"_Unsigned": "TRUE", "_FillValue": 65535}, [1, 65534, NAN]),
        ([1, -56, -1], "i1", {"valid_range": np.int16([0, 250])}, [1, 200, NAN]),
        # Text.
        ([-7, 500], "i2", {"_FillValue": np.bytes_("-7"), "scale_factor": "0.01"}, [NAN, 5]),
        ([1, -9999], "f4", {"missing_value": " -9999.f "}, [1, NAN]),
        ([1, 1e20], "f8", {"missing_value": "+1.0D+20"}, [1, NAN]),
        ([1, 2, 3], "i4", {"missing_value": "2 3", "add_offset": "1e1"}, [11, NAN, NAN]),
        ([1, 2**60 + 1], "i8", {"_FillValue": str(2**60 + 1)}, [1, NAN]),
        ([1, 2], "i2", {"scale_factor": [0.5, 0.5]}, [0.5, 1]),
    ],
)
def test_attributes_are_applied(values, dtype, attributes, expected):
    save_dataset(values, dtype, attributes)
    np.testing.assert_allclose(result("eval", "v", "v=in.h5"), expected, rtol=1e-6)


@pytest.mark.parametrize("name", ["scale_factor", "add_offset"])
@pytest.mark.parametrize("value", ["see the manual", "", "0,01", [0.5, 2.0], NAN, 1j])
def test_a_factor_that_cannot_be_applied(name, value):
    save_dataset([3], "i2", {name: value})
    for command in ("abs", "stats"):
        assert_refused([command, "in.h5"], name, "--raw")
    assert ndfn("abs", "in.h5", "--raw") == b"3\n"


@pytest.mark.parametrize("dtype", ["i1", "u1"])
def test_bytes_have_no_default_fill(dtype):
    values = np.arange(256).astype(dtype)
    save_nc("in.nc", v=("x", values))
    np.testing.assert_array_equal(result("eval", "v", "v=in.nc:v"), values)


def test_a_float16_variable_with_a_fill_is_compared_as_float16():
    save_dataset([0.1, 7], "f2", {"_FillValue": np.float16(7)})
    assert ndfn("eval", "where(v == 0.1, 1, 0)", "v=in.h5") == b"1 nan\n"


def test_packing_attributes_are_stored_as_floating_numbers():
    line = ["eval", "x", "x=arange(3)", "--dtype", "i2", "-o", "p.nc:v", "--attr"]
    assert_refused([*line, "scale_factor=ten"], "scale_factor", "number")
    ndfn(*line, "add_offset=295", "--attr", "scale_factor=2")
    with h5py.File("p.nc") as file:
        assert [file["v"].attrs[key].dtype for key in ("add_offset", "scale_factor")] == ["f8"] * 2
    assert ndfn("show", "p.nc:v") == b"295 297 299\n"
