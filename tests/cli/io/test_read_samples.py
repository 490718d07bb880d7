"""Files that other software wrote, from the folder that NDFN_SAMPLES names."""

import ctypes
import ctypes.util
import json
import os
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import h5py
import netCDF4
import numpy as np
import pytest
import zarr

from support import assert_refused, result, run, stores
from support.reading import assert_reads, listed

if not os.environ.get("NDFN_SAMPLES"):
    pytest.skip("NDFN_SAMPLES is not set", allow_module_level=True)
FOLDER = Path(os.environ["NDFN_SAMPLES"]).resolve()

FOREIGN = {
    "netcdf-c__ref_contiguous.hdf4": "HDF4",
    "MAT.jl__v7_array.mat": "MATLAB 5",
}
# No reader can give the numbers of these.
UNREADABLE = {
    "PyTables__Tables_lzo1_shuffle.h5": "lzo (filter 305)",
    "hdf5-json__h5ex_d_extern.h5": "external file h5ex_d_extern.data",
    "numpy__py3-objarr.npy": "pickled",
}
FILES = sorted(p.name for p in FOLDER.iterdir() if p.suffix != ".tsv" and p.name not in FOREIGN)


def netcdf_reference(path, name):
    """With NaN where it is missing. netCDF4-python unpacks in the attributes' float32."""
    with netCDF4.Dataset(path) as file:
        variable = file[name]
        # It masks a byte of -127, which netCDF's own documentation makes a value.
        variable.set_auto_mask(variable.dtype.itemsize > 1 or bool(variable.ncattrs()))
        values = np.ma.filled(variable[...].astype(float), np.nan)
        return values, 2e-7 if "scale_factor" in variable.ncattrs() else 0


def zstd_reference(dataset):
    """h5py has no plugin for it."""
    decompress = ctypes.CDLL(ctypes.util.find_library("zstd")).ZSTD_decompress
    decompress.argtypes = [ctypes.c_void_p, ctypes.c_size_t] * 2
    values = np.empty(dataset.shape, dataset.dtype)
    for part in dataset.iter_chunks():
        _, frame = dataset.id.read_direct_chunk([axis.start for axis in part])
        chunk = np.empty(dataset.chunks, dataset.dtype)
        assert decompress(chunk.ctypes.data, chunk.nbytes, frame, len(frame)) == chunk.nbytes
        values[part] = chunk
    return values


def hdf5_reference(dataset):
    if dataset.attrs.get("MATLAB_empty"):
        return np.zeros(dataset[()][::-1])
    if "32015" in dataset._filters:
        return zstd_reference(dataset)
    return dataset[...]


def checks_of_values(operand, dtype, get, options=(), refusal=None):
    """For an array or each of its fields: an operand, and its values or why it is refused."""
    if dtype.names:
        is_complex = dtype.names == ("real", "imag") and dtype[0].kind == "f"
        yield operand, get()["real"] + 1j * get()["imag"] if is_complex else "records", ()
        for name in dtype.names:
            field = f"{operand}['{name}']"
            yield from checks_of_values(
                field, dtype[name].base, lambda name=name: get()[name], options, refusal
            )
    elif dtype.kind in "biufc":
        yield operand, re.escape(refusal) if refusal else get(), options
    else:
        yield operand, "text|varying length|references", ()


def is_too_new(path):
    """This takes h5py and ndfn to have the same HDF5."""
    return path.name == "scigolib-hdf5__tcomplex.h5" and h5py.version.hdf5_version_tuple < (2,)


def checks_of_dataset(path, file, name):
    operand = f"{path}:{name}"
    if is_too_new(path):
        yield operand, "built with HDF5 2", ()
        return
    dataset = file[name]
    if dataset.shape is None:
        yield operand, "no values", ()
    elif b"not a netCDF variable" in np.bytes_(dataset.attrs.get("NAME", b"")):
        yield operand, "dimension without values", ()
    elif dataset.size > 2**24:
        for start in (0, 2**30 - 2000, 2**31 - 2000, dataset.size - 4000):
            yield f"{operand}[{start}:{start + 4000}]", dataset[start : start + 4000], ()
    elif name == "/quadprecision":  # NumPy has no such type, but HDF5 converts it.
        values = np.empty(dataset.shape)
        dataset.id.read(h5py.h5s.ALL, h5py.h5s.ALL, values)
        yield operand, values, ()
    elif name == "/DatasetLongDoubleComplex":  # h5py misreads it. Its twin has the same values.
        yield operand, (file["DatasetDoubleComplex"][...], 1e-15), ()
    elif path.suffix == ".nc" and dataset.dtype.kind in "iuf":
        yield operand, netcdf_reference(path, name), ()
        yield operand, dataset[()], ["--raw"]
    else:
        options = ["-q"] if dataset.attrs.get("MATLAB_class") == b"char" else []
        refusal = UNREADABLE.get(path.name)
        yield from checks_of_values(
            operand, dataset.dtype.base, lambda: hdf5_reference(dataset), options, refusal
        )


def dataset_names(path, file):
    links = []
    file.id.links.visit(lambda name: links.append("/" + name.decode()))
    if is_too_new(path):
        return links
    return [name for name in links if isinstance(file.get(name), h5py.Dataset)]


def checks_of_netcdf_3(path):
    with netCDF4.Dataset(path) as file:
        kinds = {f"/{name}": variable.dtype.kind for name, variable in file.variables.items()}
    return list(kinds), [
        (f"{path}:{name}", "text" if kind == "S" else netcdf_reference(path, name[1:]), ())
        for name, kind in kinds.items()
    ]


def checks_of_zarr(path):
    if not stores.HAS_VERSION_3:
        pytest.skip("this zarr-python is too old for them")
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder := Path("unzipped"))
    names = [
        f"/{file.parent.relative_to(folder)}"
        for file in folder.rglob("*")
        if file.name in (".zarray", "zarr.json") and "shape" in json.loads(file.read_text())
    ]
    checks = []
    for name in names:
        try:
            values = zarr.open_array(str(folder) + name, mode="r")[...]
        except (ValueError, TypeError):
            values = None
        is_numeric = values is not None and values.dtype.kind in "biufc"
        checks += [
            (f"{store}:{name}", values if is_numeric else "text|does not read", ())
            for store in (path, folder)
        ]
    return names, checks


def names_and_checks(path):
    if path.suffix == ".zip":
        return checks_of_zarr(path)
    if path.read_bytes()[:3] == b"CDF":
        return checks_of_netcdf_3(path)
    if path.name == "numpy__py3-objarr.npy":
        return [None], [(str(path), UNREADABLE[path.name], ())]
    if h5py.is_hdf5(path):
        with h5py.File(path) as file:
            names = dataset_names(path, file)
            return names, [c for name in names for c in checks_of_dataset(path, file, name)]
    arrays = np.load(path) if path.suffix == ".npz" else {None: np.load(path)}
    checks = []
    for name, values in arrays.items():
        operand = f"{path}:{name}" if name else str(path)
        checks += checks_of_values(operand, values.dtype, lambda values=values: values)
    return list(arrays), checks


def check(operand, expected, options):
    if isinstance(expected, tuple):
        ours = result(
            "eval",
            "x",
            f"x={operand}",
            "--dtype",
            "c16" if np.iscomplexobj(expected[0]) else "f8",
            "-q",
        )
        assert ours.shape == expected[0].shape
        return np.testing.assert_allclose(ours, *expected)
    if not isinstance(expected, str):
        return assert_reads(operand, expected, *options)
    done = run("j0", operand)
    assert (done.returncode, done.stdout) == (2, b""), operand
    assert re.search(expected, done.stderr.decode().split(operand)[1]), done.stderr


@pytest.mark.parametrize("name", FILES)
def test_every_array_is_listed_and_then_read_or_refused(name):
    names, checks = names_and_checks(FOLDER / name)
    assert set(listed(FOLDER / name)) == set(names)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda arguments: check(*arguments), checks))


@pytest.mark.parametrize("name", [name for name in FOREIGN if (FOLDER / name).exists()])
def test_other_formats_are_named(name):
    for command in ("info", "j0"):
        assert_refused([command, FOLDER / name], FOREIGN[name], "does not read")
