"""Seeded formulas as Python syntax trees, so that Python decides their precedence."""

import ast
import operator

import numpy as np
from scipy import special


def true(a):
    return np.abs(a) > 0


EXACT = {
    "abs": np.abs,
    "sign": np.sign,
    "floor": np.floor,
    "ceil": np.ceil,
    "trunc": np.trunc,
    "rint": np.rint,
    "isnan": np.isnan,
    "isinf": np.isinf,
    "isfinite": np.isfinite,
    "sqrt": np.sqrt,
    "min": np.minimum,
    "max": np.maximum,
    "fmod": np.fmod,
}
ROUNDED = {
    function.__name__: function
    for function in (
        *(np.sin, np.cos, np.exp, np.log, np.log1p, np.tanh, np.arctan, np.hypot),
        *(special.j0, special.j1, special.expit, special.exprel, special.cbrt, special.logit),
    )
}
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
}
COMPARISONS = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def call(name, *arguments):
    return ast.Call(ast.Name(name), list(arguments), [])


def random_tree(rng, names, depth):
    def below():
        return random_tree(rng, names, depth - rng.choice([1, 1, 2]))

    if depth <= 0:
        number = ast.Constant(rng.choice([2, 3, 0.5, 1.25, 1e-3]))
        return ast.Name(rng.choice(names)) if rng.random() < 0.8 else number
    kind = rng.random()
    if kind < 0.45:
        return ast.BinOp(below(), rng.choice(list(OPERATORS))(), below())
    if kind < 0.52:
        return ast.UnaryOp(ast.USub(), below())
    if kind < 0.62:
        return call("where", random_condition(rng, names, depth - 1), below(), below())
    name, function = rng.choice(list((EXACT if kind < 0.74 else ROUNDED).items()))
    return call(name, *(below() for _ in range(function.nin)))


def random_condition(rng, names, depth):
    kind = rng.random()
    if depth > 0 and kind < 0.3:
        parts = [random_condition(rng, names, depth - 1) for _ in range(2)]
        return ast.BoolOp(rng.choice([ast.And, ast.Or])(), parts)
    if depth > 0 and kind < 0.4:
        return ast.UnaryOp(ast.Not(), random_condition(rng, names, depth - 1))
    sides = [random_tree(rng, names, depth - 1) for _ in range(rng.choice([2, 2, 3]))]
    return ast.Compare(sides[0], [rng.choice(list(COMPARISONS))() for _ in sides[1:]], sides[1:])


def names_in(tree):
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def is_condition(tree):
    if isinstance(tree, ast.Call) and tree.func.id == "where":
        return all(map(is_condition, tree.args[1:]))
    return isinstance(tree, ast.Call) and tree.func.id.startswith("is")


def evaluate(tree, values, blur):
    """In float64. `blur(value, scale)` gets each step whose last bits may differ from ndfn's."""

    def at(node):
        return evaluate(node, values, blur)

    match tree:
        case ast.Constant(value):
            result = value
        case ast.Name(name):
            result = values[name]
        case ast.BinOp(left, op, right):
            result = OPERATORS[type(op)](at(left), at(right))
            result = blur(result, result) if isinstance(op, ast.Pow) else result
        case ast.UnaryOp(op, operand):
            result = -at(operand) if isinstance(op, ast.USub) else ~true(at(operand))
        case ast.BoolOp(op, [a, b]):
            combine = operator.and_ if isinstance(op, ast.And) else operator.or_
            result = combine(true(at(a)), true(at(b)))
        case ast.Compare(left, ops, rest):
            sides = [at(side) for side in (left, *rest)]
            result = True
            for op, a, b in zip(ops, sides, sides[1:], strict=False):
                result = result & COMPARISONS[type(op)](a, b)
        case ast.Call(ast.Name("where"), [c, a, b]):
            result = np.where(true(at(c)), at(a), at(b))
        case ast.Call(ast.Name(name), arguments):
            result = (EXACT | ROUNDED)[name](*map(at, arguments))
            if name in ("j0", "j1"):  # SciPy has NaN for their limit
                x = np.abs(at(arguments[0]))
                result = np.where(np.isinf(x), 0, blur(result, x > 0))
            elif name in ROUNDED:
                result = blur(result, result)
    return np.asarray(result, np.float64)
