import io
import subprocess
from pathlib import Path

import h5py
import numpy as np

from ndfn_dev.command import PROGRAM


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


def assert_same_bits(a, b):
    assert (a.dtype, a.shape) == (b.dtype, b.shape)
    assert a.tobytes() == b.tobytes()
