"""Jobs that take every way through the engine, for comparing one back end with another."""

import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import h5py
import netCDF4
import numpy as np

from support import save_h5

SHAPE = (150, 401)
YN = "yn n.npy x.npy"
JOBS = {
    "plain": f"{YN} -o out/y.npy",
    "one number": "yn 3 1.5 -o out/y.h5",
    "empty": "j0 x.npy[:0] -o out/y.npy",
    "printed": "log_ndtr x.npy[:40]",
    "masked": f"{YN} --where x<n --fill x.npy --dtype f8 -o out/y.h5",
    "broadcast": "eval j0(a)*gamma(b)/(a-2) a=n.npy[:,:1] b=x.npy[None,0] --order F -o out/y.npz",
    "compressed": "erf z.npz --compress gzip --chunks 40,33 --checksum -o out/y.h5",
    "added": "eval a=j0(x);b=a>0;c=x x=out/old.h5:/x "
    "-o a=out/old.h5:/a -o b=out/b.npy -o c=out/c.npy",
    "gaps": "eval t*u t=t.nc:/t u=t.nc:/u --dtype i4 --compress gzip:2 -o out/y.nc",
    "filled gaps": "eval a=coalesce(t,u)+ismissing(t);b=where(u>9,t&6,0) t=t.nc:/t u=t.nc:/u "
    "--dtype i4 -o a=out/y.nc:/a -o b=out/y.nc:/b",
    "flags": "eval where(x<=0.1,n>>1,n|8)//3 n=n.npy x=x.npy --where n&~4 -o out/y.npy",
    "derivative": "kv 1.5 x.npy[:9] --deriv v -o out/y.npy",
    "one sum": "eval exp(-k*x) k=0.1 x=x.npy --deriv k --upstream n.npy --where x>9 -o out/y.npy",
    "column sums": "eval k*x k=x.npy[0] x=x.npy --deriv k --upstream n.npy -o out/y.npy",
    "row sums": "eval k*x k=x.npy[:,:1] x=x.npy --deriv k --upstream 1 --compress gzip -o out/y.h5",
    "named sums": "eval t*u t=t.nc:/t u=t.nc:/u --deriv u --upstream 1 -o out/y.nc",
    "series": "eval sum(jn(n,x)/(1+n),n) n:=arange(9) x=x.npy[:20] --where x>1 -o out/y.h5",
    "anomaly": "eval z=(t-mean(t,y))/std(t,y,weights=u*u),top=amax(t,x),n=count(t) --from t.nc "
    "--compress gzip -o out/y.nc",
    "in order": "eval a=cumsum(t,y),b=prod(1+t/999,x)-amin(t) --from t.nc -o out/y.npz",
    "likelihood": "eval s=logsumexp(k*x,where=x>0);s,deriv(s,k),deriv(s,k,2) k=0.1 x=x.npy",
    "waves": "eval u=sum(1j**n*hankel1(n,x)/(2+z),n);u,a=abs(u),m=mean(u) n:=arange(4) "
    "x=x.npy[:20] z=c.npy --where x>1 -o out/y.h5",
    "complex": "eval kv(1.5,z)*wofz(z)+gamma(z)**0.5 z=c.npy --fill 1j "
    "--where abs(z)<40 -o out/y.npy",
    "complex gradient": "eval exp(k*z) k=0.1j z=c.npy --deriv k --upstream c.npy -o out/y.npy",
    "stores": "eval a=erf(t),b=mean(t,y) --from t.nc --chunks 40,33 --compress zstd "
    "-o a=out/a.zarr -o b=out/b.csv",
    "packed": "eval t/3 --from t.nc --pack int16:0.01,5 --zarr-format 2 -o out/y.zarr",
    "table": "eval a=j0(x),b=x x=t.txt:v -o out/y.tsv",
    "no terms": "eval sum(x,axis=0)+mean(y) x=x.npy[:0] y=x.npy -o out/y.npy",
}


def write_inputs():
    rng = np.random.default_rng(1)
    np.save("n.npy", rng.integers(0, 16, SHAPE))
    np.save("x.npy", x := rng.uniform(-0.1, 50, SHAPE).astype(np.float32))
    np.savez("z.npz", z=np.asfortranarray(x / 10))
    np.save("c.npy", (x[:20] + 1j * (x[20:40] - 25)).astype(np.complex64))
    save_h5("old.h5", x=x)
    np.savetxt("t.txt", x[:50].ravel(), header="v")
    with netCDF4.Dataset("t.nc", "w") as file:
        for name, length in zip("yx", SHAPE, strict=True):
            file.createDimension(name, length)
        file.createVariable("t", "i2", ("y", "x"), fill_value=7)[:] = x.astype(int)
        file.createVariable("u", "f8", "y")[:] = x[:, 0]


@dataclass
class Outcome:
    counts: dict
    printed: bytes
    messages: list
    arrays: dict
    report: dict = field(compare=False)


def arrays_in(path):
    """HDF5's bytes depend on the order of the chunks, so there they are those of the values."""
    if path.is_dir():
        return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}
    if not h5py.is_hdf5(path):
        return path.read_bytes()
    with h5py.File(path) as file:
        return {name: (a.dtype, a.shape, a.chunks, a[...].tobytes()) for name, a in file.items()}


def outcome_of(name, run):
    shutil.rmtree("out", ignore_errors=True)
    Path("out").mkdir()
    shutil.copy("old.h5", "out")
    line = JOBS[name].split()
    done = run(*line, "--json")
    assert done.returncode == 0, done.stderr.decode()
    messages = done.stderr.decode().splitlines()
    printed = b"" if "-o" in line else done.stdout
    report = json.loads(done.stdout if "-o" in line else messages.pop())
    arrays = {path.name: arrays_in(path) for path in Path("out").iterdir()}
    return Outcome(report["counts"], printed, messages, arrays, report)
