"""Other libraries' versions of a function, on arrays in memory and one thread."""

import ctypes
import importlib
import importlib.util
import os
import platform
import re
import subprocess
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import scipy
from scipy import special

from ndfn_dev import ROOT
from ndfn_dev.command import Array
from ndfn_dev.composed import COMPOSED

Peer = Callable[[], Any]
GSL_HEADER = Path("/usr/include/gsl/gsl_version.h")

# Before NumPy 2, these have no other name.
NUMPY_NAMES = {"pow": "power"} | {
    f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan", "tan2", "sinh", "cosh", "tanh")
}


class PythonPeer(NamedTuple):
    library: str
    function: Callable[..., Array]


def python_peer(name: str) -> PythonPeer:
    """NumPy's function if there is one, and otherwise SciPy's. NumPy's i0 is a slow script."""
    if name in COMPOSED:
        return PythonPeer(*COMPOSED[name])
    if name != "i0" and (function := getattr(np, NUMPY_NAMES.get(name, name), None)):
        return PythonPeer("NumPy", function)
    return PythonPeer("SciPy", getattr(special, name))


@cache
def compiled_peers() -> ctypes.CDLL:
    """Built for this very CPU, which ndfn is not."""
    library = ROOT / "build/peers.so"
    command = ["g++", "-std=c++20", "-O3", "-march=native", "-DNDEBUG", "-shared", "-fPIC"]
    command += [str(ROOT / "scripts/peers.cpp"), "-o", str(library)]
    subprocess.run(command + (["-lgsl"] if GSL_HEADER.exists() else []), check=True)
    loaded = ctypes.CDLL(str(library))
    if GSL_HEADER.exists():
        loaded.gsl_set_error_handler_off()  # It would abort on overflow.
    return loaded


@cache
def optional_module(name: str) -> Any:
    os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    module = importlib.import_module(name) if importlib.util.find_spec(name) else None
    del os.environ["OMP_NUM_THREADS"]
    return module


def call_compiled(loop: Any, arguments: Sequence[Array], out: Array) -> Array:
    loop(arguments[0].ctypes, arguments[-1].ctypes, out.ctypes, ctypes.c_size_t(len(out)))
    return out


def peers_of(name: str, arguments: Sequence[Array]) -> dict[str, Peer]:
    x = arguments[-1]
    library, scripted = python_peer(name)
    peers: dict[str, Peer] = {library: partial(scripted, *arguments)}
    for peer in ("Boost", "glibc", "GSL"):
        if loop := getattr(compiled_peers(), f"{peer.lower()}_{name}_{x.dtype}", None):
            peers[peer] = partial(call_compiled, loop, arguments, np.empty_like(x))
    torch = optional_module("torch")
    if torch and (function := getattr(torch.special, f"bessel_{name}", None)):
        peers["PyTorch"] = partial(function, *map(torch.from_numpy, arguments))
    return peers


def versions() -> str:
    def defined(header: Path, macro: str) -> str:
        return str(re.findall(f'#define {macro} "(.*)"', header.read_text())[0]).replace("_", ".")

    found = [f"SciPy {scipy.__version__}", f"NumPy {np.__version__}", " ".join(platform.libc_ver())]
    found.append("Boost " + defined(Path("/usr/include/boost/version.hpp"), "BOOST_LIB_VERSION"))
    if GSL_HEADER.exists():
        found.append("GSL " + defined(GSL_HEADER, "GSL_VERSION"))
    if torch := optional_module("torch"):
        found.append(f"PyTorch {torch.__version__}")
    return ", ".join(found)
