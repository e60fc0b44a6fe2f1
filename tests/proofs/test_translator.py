"""The translator into Gallina refuses what it could get wrong. tests/coq runs what it accepts."""

import ast
import re

import pytest

from mistakebound_proofs import Unproved
from mistakebound_proofs.coq.model.modules import installed_sources, model
from mistakebound_proofs.coq.model.names import WRITTEN
from mistakebound_proofs.kernel.laziness import bindings

SOURCES = installed_sources()
MODEL = model(SOURCES)


def function(*lines, signature="extra(n: int) -> int"):
    return "\n    ".join([f"def {signature}:", *lines])


ADDED = [
    # constructs that it does not know
    (function("while n > 0:", "    n -= 1", "return n"), "while"),
    (function("assert n > 0", "return n"), "assert"),
    (function("print(n)", "return n"), "print"),
    (function("return n", "return 0"), "return n"),
    (function("return n % 2"), "Mod"),
    (function("return 1 if n else 0"), "only a comparison"),
    (function("return max(range(n))"), "only with a key"),
    (function("return max(n, Fraction(n, 2))"), "max takes two integers"),
    (function("return max(n, 0, key=lambda i: -i)"), "max takes two integers"),
    (function("return n", signature="extra(n) -> int"), "missing annotation"),
    (function("return n", signature="extra(n: int, *more: int) -> int"), "more"),
    ("@first\n" + function("return n"), "@first"),
    ("if 0 < 1:\n    EXTRA = 1", "if 0 < 1"),
    ("import math", "import math"),
    ("from math import gcd", "math.gcd"),
    ("from operator import mul as times", "times"),
    ("from mistakebound.spec.missing import B", "no module missing"),
    ("from mistakebound.spec.algorithm_1 import *", "cannot take *"),
    ("from mistakebound.spec.bounds import REGRET", "cannot take REGRET"),
    ("class Extra(Protocol):\n    def f(self, n: int = 0) -> int: ...", "n: int=0"),
    ("class Extra(Protocol):\n    def f(self: print(0)) -> int: ...", "print(0)"),
    # floats
    (function("return 0.5"), "0.5"),
    (function("return n / 2"), "Div on Z"),
    (function("return 2**n"), "Pow on Z"),
    # a stray comma
    (function("return n,"), "(n,)"),
    (function("m, = n", "return m"), "(m,)"),
    ("EXTRA = 0,", "(0,)"),
    # what Python evaluates late
    (function("each = (i for i in range(n))", "return sum(each) + sum(each)"), "iterator"),
    (function("for i in (n for _ in range(3)):", "    n += i", "return n"), "iterator"),
    ("ONCE = (i for i in range(2))", "iterator"),
    (function("m = first(lambda i: i > n)", "n = 0", "return m"), "n gets a second value"),
    (function("return sum(first(lambda i: i > j) for j in range(n))"), "lambda in a loop"),
    # names with two meanings
    (function("return n", signature="boost(n: int) -> int"), "boost a second"),
    (function("return n", signature="len(n: int) -> int"), "len a second"),
    (function("return n", signature="orb(n: int) -> int"), "orb a second"),
    (function("IZR = n", "return IZR"), "IZR a second"),
    ("sum = list[int]", "sum a second"),
    ("class notation(Protocol):\n    def B(self) -> int: ...", "notation a second"),
]


@pytest.mark.parametrize(("code", "cause"), ADDED)
def test_it_refuses_and_names_the_cause(code, cause):
    with pytest.raises(Unproved, match=re.escape(cause)):
        model(SOURCES | {"fol": f"{SOURCES['fol']}\n{code}\n"})


@pytest.mark.parametrize("spellings", ["N d k k", "N d k", "N d k n", "N d k l:2"])
def test_symbols_need_a_spelling_each(spellings):
    with pytest.raises(Unproved, match="one new spelling"):
        model(SOURCES | {"bounds": SOURCES["bounds"].replace('"N d k l"', repr(spellings))})


def test_a_new_module_is_translated_too():
    added = model(SOURCES | {"more": function("return n // 2")})["Spec/more.v"]
    assert "Definition extra (n : Z) : Z :=\n  (n / 2%Z)%Z." in added


@pytest.mark.parametrize("module", [name for name in SOURCES if name != "__init__"])
def test_no_function_is_left_out(module):
    nodes = ast.walk(ast.parse(SOURCES[module]))
    names = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    defined = re.findall(r"^(?:Definition |  )(\w+) [({:]", MODEL[f"Spec/{module}.v"], re.M)
    assert names <= set(defined)
    assert defined


@pytest.mark.parametrize("path", MODEL)
def test_each_word_that_it_writes_is_kept_from_the_specification(path):
    keywords = {"let", "in", "if", "then", "else", "fun", "match", "with", "end", "None"}
    bodies = " ".join(re.findall(r":=\n(.*?)\.\n", MODEL[path], re.S))
    words = set(re.findall(r"(?<![\w.%])[A-Za-z]\w*", bodies))
    variables = bindings(ast.parse(SOURCES[path.removeprefix("Spec/").removesuffix(".v")])).keys()
    assert words - keywords - variables - SOURCES.keys() <= WRITTEN
    assert words & WRITTEN
