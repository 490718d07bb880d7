#!/usr/bin/python3
"""Write data/run.h5, the file of the README's first example."""

import h5py
import numpy as np

from ndfn_dev import ROOT

with h5py.File(ROOT / "data/run.h5", "w") as file:
    n, x = np.meshgrid(np.arange(3), np.linspace(1, 5, 5), indexing="ij")
    file["n"] = n.astype(np.int32)
    file["x"] = x.astype(np.float32)
    file["valid"] = x > n
