import ctypes
import ctypes.util
import io
import itertools
import subprocess
from pathlib import Path

import h5py
import netCDF4
import numpy as np

from ndfn_dev import command
from ndfn_dev.command import PROGRAM

LIBM = ctypes.CDLL(ctypes.util.find_library("m"))


def run(*arguments, **options):
    options.setdefault("input", b"")
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, **options)


def ndfn(*arguments, **options):
    """Standard output of a run that must succeed in silence."""
    done = run(*arguments, **options)
    assert (done.returncode, done.stderr.decode()) == (0, ""), done.stderr.decode()
    return done.stdout


def result(*arguments, **options):
    return np.load(io.BytesIO(ndfn(*arguments, "-o", "-", **options)))


def read_through(operand, shape, *arguments, **options):
    """An operand's own values, as the fill of a result that is all masked."""
    np.save("shape.npy", np.zeros(shape))
    return result("j0", "shape.npy", "--where", 0, "--fill", operand, *arguments, **options)


def npy_bytes(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def save_h5(path, **datasets):
    with h5py.File(path, "w") as file:
        for name, values in datasets.items():
            file[name] = values


def save_nc(path, model="NETCDF4", unlimited=(), **variables):
    """Each variable is (dimensions, values[, attributes]), and is stored as it is given."""
    with netCDF4.Dataset(path, "w", format=model) as file:
        for name, (dimensions, values, *rest) in variables.items():
            values, attributes = np.asarray(values), dict(*rest)
            for dimension, length in zip(dimensions.split(), values.shape, strict=True):
                if dimension not in file.dimensions:
                    file.createDimension(dimension, None if dimension in unlimited else length)
            variable = file.createVariable(
                name,
                str if values.dtype.kind == "U" else values.dtype,
                dimensions.split(),
                fill_value=attributes.pop("_FillValue", None),
            )
            variable.set_auto_maskandscale(False)
            variable[...] = values
            variable.setncatts(attributes)


def folder_content():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(arguments, *words, **options):
    before = folder_content()
    done = run(*arguments, **options)
    message = done.stderr.decode()
    assert done.returncode == 2, message
    assert done.stdout == b""
    assert message.startswith("ndfn: error: ") and message.count("\n") == 1, message
    assert all(word in message for word in words), message
    assert folder_content() == before


def assert_points_at(formula, marked, message, *arguments):
    """The formula is refused, with a caret where the last `marked` in it begins."""
    done = run("eval", formula, *arguments)
    said, shown, caret = done.stderr.decode().splitlines()
    assert (done.returncode, done.stdout, shown.strip()) == (2, b"", formula)
    assert message in said
    assert caret.index("^") - shown.index(formula) == formula.rindex(marked)


def assert_same_bits(a, b):
    assert (a.dtype, a.shape) == (b.dtype, b.shape)
    assert a.tobytes() == b.tobytes()


def in_c(name, arguments):
    function = getattr(LIBM, name)
    function.restype = ctypes.c_double
    return np.array(
        [function(*map(ctypes.c_double, point)) for point in zip(*arguments, strict=True)]
    )


def values(name, *arguments):
    """The function in float64, at arguments that broadcast."""
    columns = np.array(np.broadcast_arrays(*map(np.atleast_1d, arguments)), float)
    return command.evaluate(name, columns, "float64")[0]


def assert_gives(name, arguments, expected, ulps=0, signed=True):
    """In both precisions and on every target. Zeros must have the expected sign."""
    arguments = [np.asarray(a, float) for a in arguments]
    for dtype, simd in itertools.product(command.PRECISIONS, command.simd_targets()):
        values, _ = command.evaluate(name, arguments, dtype, simd)
        with np.errstate(all="ignore"):
            wanted = np.asarray(expected, float).astype(dtype)
            # A number that this precision cannot hold may round either way.
            allowed = np.maximum(ulps, wanted != expected) * np.spacing(np.abs(wanted))
            right = (values == wanted) | (np.abs(values - wanted) <= allowed)
        wrong = ~(right | np.isnan(values) & np.isnan(wanted))
        assert not wrong.any(), (dtype, simd, [a[wrong] for a in arguments], values[wrong])
        flipped = (wanted == 0) & (np.signbit(values) != np.signbit(wanted))
        assert not (signed and flipped.any()), [a[flipped] for a in arguments]


def assert_derivatives(name, variable, cases):
    """Each case is the arguments, and then the derivative."""
    *arguments, expected = np.transpose(np.array(cases, float))
    derivatives, _ = command.evaluate(name, arguments, "float64", variable=variable)
    np.testing.assert_allclose(derivatives, expected, rtol=1e-14)
