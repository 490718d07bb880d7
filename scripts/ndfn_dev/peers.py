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
from ndfn_dev.composed import COMPOSED, part

Peer = Callable[[], Any]
GSL_HEADER = Path("/usr/include/gsl/gsl_version.h")

# Before NumPy 2, these have no other name.
NUMPY_NAMES = {"pow": "power"} | {
    f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan", "tan2", "sinh", "cosh", "tanh")
}
# PyTorch's names, where they are not ours. Its polynomials take the degree last.
TORCH_NAMES = {
    **{name: f"bessel_{name}" for name in ("j0", "j1", "y0", "y1")},
    **{f"k{n}": f"modified_bessel_k{n}" for n in "01"},
    **{f"k{n}e": f"scaled_modified_bessel_k{n}" for n in "01"},
    "eval_legendre": "legendre_polynomial_p",
    "eval_chebyt": "chebyshev_polynomial_t",
    "eval_chebyu": "chebyshev_polynomial_u",
    "eval_hermite": "hermite_polynomial_h",
    "eval_hermitenorm": "hermite_polynomial_he",
    "eval_laguerre": "laguerre_polynomial_l",
    "log_expit": "logsigmoid",
    "hurwitz_zeta": "zeta",
}
# Where JAX has it under another name, or as one part of a pair.
JAX_NAMES = {"log_expit": "log_sigmoid", "hurwitz_zeta": "zeta"}
JAX_PARTS = {
    "si": ("sici", 0),
    "ci": ("sici", 1),
    "fresnel_s": ("fresnel", 0),
    "fresnel_c": ("fresnel", 1),
}
# In PyTorch and JAX these names are other functions, or take other arguments.
NAMESAKES = {"PyTorch": {"zeta", "polygamma", "kl_div"}, "JAX": {"zeta"}}


class PythonPeer(NamedTuple):
    library: str
    function: Callable[..., Array]


def has_python_peer(name: str) -> bool:
    return name in COMPOSED or hasattr(np, NUMPY_NAMES.get(name, name)) or hasattr(special, name)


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
    source, library = ROOT / "scripts/peers.cpp", ROOT / "build/peers.so"
    command = ["g++", "-std=c++20", "-O3", "-march=native", "-DNDEBUG", "-shared", "-fPIC"]
    command += [str(source), "-o", str(library), *(["-lgsl"] if GSL_HEADER.exists() else [])]
    if not library.exists() or library.stat().st_mtime < source.stat().st_mtime:
        subprocess.run(command, check=True)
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


def compiled_peer(loop: Any, arguments: Sequence[Array]) -> Peer:
    out = np.empty_like(arguments[-1])
    columns = [np.broadcast_to(a, out.shape).astype(out.dtype) for a in [*arguments, out, out][:3]]

    def call() -> Array:
        starts = (ctypes.c_void_p * 3)(*(column.ctypes.data for column in columns))
        loop(starts, out.ctypes, ctypes.c_size_t(len(out)))
        return out

    return call


def first_in(modules: Sequence[Any], name: str) -> Any:
    return next((getattr(module, name) for module in modules if hasattr(module, name)), None)


def torch_peer(name: str, arguments: Sequence[Array]) -> Peer | None:
    if not (torch := optional_module("torch")):
        return None
    function = first_in([torch.special, torch, torch.nn.functional], TORCH_NAMES.get(name, name))
    tensors = [torch.from_numpy(a.astype(arguments[-1].dtype)) for a in arguments]
    return (
        partial(function, *tensors[:: -1 if name.startswith("eval_") else 1]) if function else None
    )


def jax_peer(name: str, arguments: Sequence[Array]) -> Peer | None:
    if not (jax := optional_module("jax")):
        return None
    jax.config.update("jax_enable_x64", True)
    modules = [importlib.import_module("jax.scipy.special"), jax.numpy, jax.nn]
    whole, index = JAX_PARTS.get(name, (JAX_NAMES.get(name, name), None))
    if not (function := first_in(modules, whole)):
        return None
    compiled = jax.jit(function if index is None else part(function, index))
    arrays = [jax.device_put(a) for a in arguments]
    return lambda: compiled(*arrays).block_until_ready()


def peers_of(name: str, arguments: Sequence[Array]) -> dict[str, Peer]:
    library, scripted = python_peer(name)
    peers: dict[str, Peer] = {library: partial(scripted, *arguments)}
    for library in ("Boost", "glibc", "GSL"):
        if loop := getattr(
            compiled_peers(), f"{library.lower()}_{name}_{arguments[-1].dtype}", None
        ):
            peers[library] = compiled_peer(loop, arguments)
    for library, peer_in in {"PyTorch": torch_peer, "JAX": jax_peer}.items():
        if name not in NAMESAKES[library] and (peer := peer_in(name, arguments)):
            peers[library] = peer
    return peers


def versions() -> str:
    def defined(header: Path, macro: str) -> str:
        return str(re.findall(f'#define {macro} "(.*)"', header.read_text())[0]).replace("_", ".")

    found = [f"SciPy {scipy.__version__}", f"NumPy {np.__version__}", " ".join(platform.libc_ver())]
    found.append("Boost " + defined(Path("/usr/include/boost/version.hpp"), "BOOST_LIB_VERSION"))
    if GSL_HEADER.exists():
        found.append("GSL " + defined(GSL_HEADER, "GSL_VERSION"))
    for library, name in {"PyTorch": "torch", "JAX": "jax"}.items():
        if module := optional_module(name):
            found.append(f"{library} {module.__version__}")
    return ", ".join(found)
