"""Mechanical mutants of a class, and a plain random workload that tells whether one differs.

The workload shares nothing with the oracle's cases.
"""

import ast
import copy
from fractions import Fraction

import numpy as np

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.BitAnd: [ast.BitOr],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Eq: [ast.NotEq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
NAMES = {
    "min": ["max"],
    "max": ["min"],
    "minimum": ["maximum"],
    "maximum": ["minimum"],
    "argmax": ["argmin"],
    "sum": ["mean"],
    "zeros": ["ones"],
    "ones": ["zeros"],
    "int64": ["int8", "int16", "int32"],
    "float64": ["float32"],
    "float32": ["float16"],
    "left": ["right"],
    "right": ["left"],
    "exp": ["exp2"],
    "log": ["log2"],
}


def _changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def _replacements(node):
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (_changed(node, op=new()) for new in SWAPS.get(type(op), ()))
        case ast.Compare(ops=[op, *rest]):
            yield from (_changed(node, ops=[new(), *rest]) for new in SWAPS.get(type(op), ()))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=str(value)):
            yield from map(ast.Constant, NAMES.get(value, ()))
        case ast.Attribute(attr=name, value=owner) if ast.unparse(owner) != "self":
            yield from (_changed(node, attr=new) for new in NAMES.get(name, ()))
        case ast.Name(id="min" | "max" as name):
            yield ast.Name(NAMES[name][0], ast.Load())
        case ast.If() | ast.IfExp():
            yield from (_changed(node, test=ast.Constant(value)) for value in (True, False))
    if isinstance(node, ast.AugAssign) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    ):
        yield ast.Pass()


def mutants(path, name):
    """For each: what was changed, and the module's new source."""
    tree = ast.parse(path.read_text("utf-8"))
    (body,) = (node for node in tree.body if getattr(node, "name", None) == name)
    for parent in list(ast.walk(body)):
        for field, value in ast.iter_fields(parent):
            holder, keys = (
                (value, range(len(value))) if isinstance(value, list) else (vars(parent), [field])
            )
            for key in keys:
                for new in _replacements(old := holder[key]):
                    holder[key] = new
                    before, after = (ast.unparse(n).partition("\n")[0][:60] for n in (old, new))
                    yield f"line {old.lineno}: {before} → {after}", ast.unparse(tree)
                    holder[key] = old


def _abstention(adapter, random, number, large):
    lies, size = (
        int(random.integers(0, 4)),
        int(random.integers(300, 900) if large else random.integers(1, 9)),
    )
    game = {
        "experts": size,
        "budget": lies + 2 * large + int(random.integers(0, 3)),
        "lies": lies,
        "potential": "binomial",
    }
    if getattr(adapter, "conventions", None) and random.random() < 0.4:
        game |= {
            "potential": "exponential",
            "beta": Fraction(1, 8),
            "budget": 2 * lies + 3 + 4 * large,
        }
    yield adapter.horizon(**game)
    learner, lying = adapter(**game), random.choice(300, lies) % (300 if large else 12)
    for t in range(300 if large else 30):
        label = int(random.choice((-1, 1)))
        advice = np.where(random.random(size) < random.random() ** 2, -label, label)
        advice[-1] = -label if t in lying else label
        yield learner.predict(advice=advice.tolist()) or 0
        learner.update(label=label)


def _majority(adapter, random, number, large):
    size = int(random.integers(300, 900) if large else random.integers(1, 9))
    learner = adapter(experts=size, beta=number(random.choice([0.5, 0.25, 0.625])))
    for _ in range(600 if large else 40):
        yield learner.predict(advice=random.choice((-1, 1), size).tolist())
        learner.update(label=int(random.choice((-1, 1))))


def _perceptron(adapter, random, number, large):
    features = int(random.integers(1, 200 if large else 4))
    learner = adapter(features=features)
    for _ in range(12):
        points = random.normal(
            size=(int(random.integers(1, 600 if large else 4)), features)
        ).astype(np.float32)
        yield learner.predict(point=points[0].tolist())
        yield list(
            learner.learn(
                points=points.tolist(), labels=random.choice((-1, 1), len(points)).tolist()
            )
        )


def _sampler(adapter, random, number, large):
    def weight():
        return float(np.float32(random.choice([0, 1, 1, 1]) * 10 ** random.uniform(-4, 4)))

    size = int(random.integers(2, 3_000 if large else 12))
    sampler = adapter(weights=[1.0] + [weight() for _ in range(size - 1)])
    for _ in range(40):
        sampler.set(index=int(random.integers(1, size)), weight=weight())
        yield sampler.total() if hasattr(sampler, "total") else 0
        yield sampler.draw(u=float(random.random(dtype=np.float32)))


def _fol(adapter, random, number, large):
    size, rounds = (
        int(random.integers(1, 400 if random.random() < 0.3 else 6)),
        900 if large else 40,
    )
    learner = adapter(examples=size, voter_rounds=random.integers(0, rounds, 5).tolist())
    fractional = getattr(adapter, "conventions", {}).get("losses") == "fractional"
    for _ in range(rounds):
        u, losses = float(random.random()), random.integers(0, 2, size).tolist()
        if fractional:
            parts = (random.random(size, dtype=np.float32) ** 4).tolist()
            losses = [
                number(part) if other else loss
                for loss, part, other in zip(losses, parts, random.random(size) < 0.5, strict=True)
            ]
        yield learner.play(u=u, losses=losses)
    yield learner.voters() if hasattr(learner, "voters") else 0


def _exp3(adapter, random, number, large):
    arms = int(random.integers(1, 400 if random.random() < 0.3 else 6))
    gamma = random.choice([1, 1 / 2, 3 / 8, 1 / 16, 1 / 1024], p=[0.1, 0.3, 0.3, 0.2, 0.1])
    learner, rounds = adapter(arms=arms, gamma=number(gamma)), 900 if large else 40
    for t in range(rounds):
        if t % (rounds // 2) == 0:
            favourite = random.integers(arms)
        arm = favourite if random.random() < 0.7 else random.integers(arms)
        reward = random.choice([0, 1, random.random(dtype=np.float32)])
        yield learner.update(arm=int(arm), reward=number(reward))


def _hypotheses(random, classes, labels, rounds, odd, kinds=("perfect", "bad")):
    """Most beat chance under SAMME's weights. A share `odd` are perfect, or worse than chance."""
    weights, chance = np.full(labels.size, 1 / labels.size), 1 - 1 / classes
    for t in range(rounds):
        kind = random.choice(kinds) if t and random.random() < odd else "good"
        wrong = np.zeros(labels.size, bool)
        while kind != "perfect":
            wrong = random.random(labels.size) < random.random()
            error = weights[wrong].sum()
            if error > chance + 0.001 if kind == "bad" else 0 < error < chance - 0.001:
                break
        if kind == "good":
            weights *= np.where(wrong, chance / error, (1 - chance) / (1 - error))
            weights /= weights.sum()
        yield ((labels + wrong * random.integers(1, classes, labels.size)) % classes).tolist()


def _adaboost(adapter, random, number, large):
    classes = int(random.choice([2, 2, 3, 5, 300 if large else 4]))
    extra = random.integers(0, classes, random.integers(1, 300 if large else 12))
    labels = random.permutation(np.concatenate([np.arange(classes), extra]))
    learner = adapter(classes=classes, labels=labels.tolist())
    for rounds, odd in (150 if large else int(random.integers(1, 12)), 0), (8, 0.3):
        yield learner.fit(hypotheses=list(_hypotheses(random, classes, labels, rounds, odd)))


def _adaboost_without_ties(adapter, random, number, large):
    """No hypothesis is perfect, and under equal weights none is just at chance."""
    classes = int(random.choice([2, 2, 3, 5]))
    labels = random.permutation(
        np.arange(classes * random.integers(2, 30 if large else 5) + 1) % classes
    )
    hypotheses = _hypotheses(random, classes, labels, 40 if large else 8, 0.3, ["bad"])
    yield adapter(classes=classes, labels=labels.tolist()).fit(hypotheses=list(hypotheses))


WITHOUT_TIES = {"adaboost": _adaboost_without_ties}
"""For a suite that leaves the reply free at some inputs, a workload that has none of those."""
WORKLOADS = {
    "abstention": _abstention,
    "weighted-majority": _majority,
    "perceptron": _perceptron,
    "sampler": _sampler,
    "fol": _fol,
    "exp3": _exp3,
    "adaboost": _adaboost,
}


def _numbers(reply):
    if isinstance(reply, dict):
        reply = list(reply.values())
    if isinstance(reply, tuple | list | np.ndarray):
        return [number for part in reply for number in _numbers(part)]
    return [np.inf if reply is None else float(reply)]  # None is an infinite α


def behaviour(workload, adapter):
    """Every number that it replies with, on 60 random cases."""
    number, random = Fraction if adapter.arithmetic == "exact" else float, np.random.default_rng(0)
    cases = (workload(adapter, random, number, case % 10 == 9) for case in range(60))
    return np.array([value for case in cases for reply in case for value in _numbers(reply)])
