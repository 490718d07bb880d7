import ast
import random

import numpy as np
import pytest

from support import ndfn, save_h5
from support.random_formulas import (
    evaluate,
    is_condition,
    names_in,
    random_condition,
    random_tree,
    true,
)

TYPES = ["f8", "f8", "f4", "f4", "f2", ">f4", "i2", "i8", "u1", "?"]


def random_operand(rng, name, shape):
    """Its spelling, and its values: a number, or a slice of an array that broadcasts to shape."""
    if rng.random() < 0.2:
        number = round(rng.uniform(-4, 4), 2)
        return str(number), number
    own = [n if rng.random() < 0.7 else 1 for n in shape[rng.choice([0, 0, 1]) :]]
    steps = [rng.choice([1, 1, -1, 2, -3]) for _ in own]
    stored = [n * abs(step) for n, step in zip(own, steps, strict=True)]
    dtype = np.dtype(rng.choice(TYPES))
    values = np.random.default_rng(rng.getrandbits(32)).uniform(-2, 6, stored)
    values = np.array(values if dtype.kind in "fi" else np.abs(values) // 2, dtype)
    if rng.random() < 0.3:
        save_h5(f"{name}.h5", x=values)
        path = f"{name}.h5:/x"
    else:
        np.save(path := f"{name}.npy", np.asarray(values, order=rng.choice("CF")))
    index = ",".join([*(f"::{step}" for step in steps), "..."])
    return f"{path}[{index}]", values[(*(slice(None, None, step) for step in steps), ...)]


def result_type(operands):
    sizes = [a.itemsize for a in operands if isinstance(a, np.ndarray) and a.dtype.kind == "f"]
    return np.float32 if sizes and max(sizes) <= 4 else np.float64


def check_one(seed):
    """Returns the share of its elements that were held to a tight bound."""
    rng = random.Random(seed)
    shape = rng.sample([1, 2, 3, 7, 30, 300], rng.choice([0, 1, 2, 2, 3, 3, 4]))
    step = random_tree(rng, "abc", 2)
    tree = random_tree(rng, "abct", 4)
    has_step = "t" in names_in(tree) and not is_condition(step)
    if not has_step:
        tree = random_tree(rng, "abc", 4)
    text = (f"t = {ast.unparse(step)}; " if has_step else "") + ast.unparse(tree)
    names = sorted((names_in(tree) | (names_in(step) if has_step else set())) & set("abc"))
    operands = {name: random_operand(rng, name, shape) for name in names}
    values = {name: value for name, (_, value) in operands.items()}
    shape = np.broadcast_shapes(*map(np.shape, values.values()))
    dtype = bool if is_condition(tree) else result_type(values.values())

    options = ["--threads", rng.randint(1, 3), "--block", rng.choice([1, 100, 2048])]
    options += ["--memory", rng.choice(["4K", "64M"]), "--order", rng.choice("CF")]
    condition, fill = ast.Constant(1), 0
    if names and rng.random() < 0.6:
        if rng.random() < 0.5:
            condition = random_condition(rng, names, 2)
            options += ["--where", ast.unparse(condition)]
        else:
            condition = ast.Name("mask")
            spelling, values["mask"] = random_operand(rng, "mask", shape)
            options += ["--where", spelling]
        spelling, fill = random_operand(rng, "fill", shape)
        options += ["--fill", spelling]
    declared = [f"{name}={spelling}" for name, (spelling, _) in operands.items()]
    ndfn("eval", text, *declared, *options, "-q", "-o", "result.npy", "--overwrite")
    ours = np.load("result.npy")
    assert (ours.shape, ours.dtype) == (shape, dtype), text

    def expected(blur):
        known = values | ({"t": evaluate(step, values, blur)} if has_step else {})
        kept = true(evaluate(condition, known, blur))
        return np.broadcast_to(np.where(kept, evaluate(tree, known, blur), fill), shape)

    # The tolerance is what errors of 1e-14 in the rounded steps can do to each element.
    noise = np.random.default_rng(seed)

    def blur(value, scale):
        # Of many sizes, since two would say little of a remainder that wraps around.
        error = noise.choice([-1e-14, 1e-14], shape) * noise.uniform(0.5, 1, shape)
        return np.where(np.isinf(value), value, value + error * scale)

    with np.errstate(all="ignore"):
        theirs = expected(lambda a, _: a)
        spread = np.zeros(shape)
        for _ in range(16):
            blurred = expected(blur)
            same = (blurred == theirs) | (np.isnan(blurred) & np.isnan(theirs))
            gap = np.nan_to_num(np.abs(blurred - theirs), nan=np.inf, posinf=np.inf)
            spread = np.maximum(spread, np.where(same, 0, gap))
        theirs = theirs.astype(dtype).astype(float)
        rounding = 1.2e-7 * np.abs(theirs) + 3e-45 if dtype == np.float32 else 0
        agree = np.abs(ours - theirs) <= np.where(np.isfinite(theirs), 2 * spread + rounding, 0)
        agree |= (ours == theirs) | (np.isnan(ours) & np.isnan(theirs)) | np.isinf(spread)
        assert agree.all(), (seed, text, options, ours[~agree][:3], theirs[~agree][:3])
        return np.mean((spread == 0) | (spread < 1e-9 * np.maximum(np.abs(theirs), 1)))


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_formulas_agree_with_numpy_and_scipy(first):
    assert np.mean([check_one(seed) for seed in range(first, first + 50)]) > 0.9
