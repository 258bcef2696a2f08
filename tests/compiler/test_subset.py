"""The edges of the subset: what is just inside works, and what is outside is refused."""

import re
from textwrap import indent

import pytest
import wasmtime

from runhere.compiler import CompileError

SURROUNDINGS = """
import functools
import math
from array import array
from typing import Annotated

class Part:
    LIMIT = 9
    def __init__(self, n):
        self.n = n
    def get(self) -> int:
        return self.n

STRAY, STRAY_BUFFER, LISTED = Part(1), bytearray(4), [1, 2]
total = 0

def apply(function) -> int:
    return function()

def doubled(function):
    @functools.wraps(function)  # closure
    def wrapper(n) -> int:
        return 2 * function(n)
    return wrapper

@doubled
def decorated(n) -> int:
    return n

def generator() -> int:  # generator
    return 1
    yield

def sets_global() -> None:
    if False:
        global total
    total = 1  # global

anonymous = lambda: 1  # lambda

def defaulted(n=1) -> int:
    return n

def seven(n) -> int:
    return 7

def positional(n, /) -> int:
    return n

def unsure(n) -> int:  # unsure
    if n:
        return 1

def endless(n) -> int:  # endless
    return endless(n + 1)

def is_even(n) -> bool:
    return n == 0 or is_odd(n - 1)

def is_odd(n) -> bool:
    return n != 0 and is_even(n - 1)

def fibonacci(n) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

def pick(n: Annotated[int, range(3)]) -> int:
    return (10, 20, 30, 40)[n]

def offset(n: Annotated[int, range(2, 4)]) -> int:
    return n

class Root:
    def __init__(self):
        self.x, self.buffer, self.signed = 0, bytearray(4), array("b", [0])
        self.one, self.two = Part(1), Part(2)
        self.both, self.tupled = (self.one, self.two), (Part(3),)
        self.table, self.text, self.nothing = (4, 5), "ab", None
        self.kind, self.module = Part, math

    def bump(self) -> int:
        self.x += 1
        return self.x

    def void(self) -> None:
        self.x += 1

    def main(self, a) -> int:
"""


def source(body):
    return SURROUNDINGS + indent(body.replace("; ", "\n"), " " * 8) + "\n"


@pytest.mark.parametrize(
    "body",
    [
        "pair = a, self.x; a += 1; self.bump(); return pair[0] * 10 + pair[1]",
        "pair = (a, 1) if True else (); a = 5; return pair[0]",
        "b, (c, a) = a, (self.bump(), self.bump()); return a * 100 + b * 10 + c",
        "self.buffer[self.bump() & 3] = self.bump(); return 0",
        "self.x += self.bump(); return self.x",
        "part = self.one; if a:;     part = self.one; return part.n",
        "for _ in range(a):;     part = self.two;     part.n += 1; return self.two.n",
        "for i in range(a):;     a -= 1;     i += 5;     self.x += i; return a",
        "for i in range(7, 0, -2):;     a = a * 3 + i; return a * 10 + i",
        "for i in range(4):;     self.buffer[i] = i = self.bump() + i; return i",
        "i = a; for i in range(0):;     a = 9; return a + i",
        "return self.both[1].n + self.table[a & 1] + self.one.LIMIT + self.kind.LIMIT",
        "self.tupled[0].n += a; return self.tupled[0].get()",
        "b = 0; " + "b += apply(self.one.get); b *= apply(self.two.get); " * 5 + "return b",
        "return seven(self.bump()) + seven(a)",
        "return is_even(a) * 1000 + fibonacci(a + 5) + fibonacci(12)",
        "return pick(a % 3) + offset(a) + positional(a)",
        "return -2147483648 + a if a & 1 else 2147483647 - a",
        "return (-2147483648 + a) // 3 + (-2147483648 + a) % 7",
        "if False:;     print('never looked at'); return 1",
        "match ():;     case ():;         return 1; return 2",
        "note: int = a; 'A string.'; return note",
    ],
)
def test_just_inside_the_subset(twins, body):
    program = twins(source(body))
    for a in range(4):
        program.agree(a)


# The line to blame ends with `#`, or is the only one.
REFUSED = {
    "is outside the subset": [
        "return 1.5",
        "return a / 2",
        "return a ** 2",
        "return +a",
        "return a is 0",
        "return (b := a)",
        "return [a][0]",
        "return abs(a)",
        "return min(a, 1, 2)",
        "return a.bit_length()",
        "return Part(a).n",
        "return self.missing",
        "return positional(*(a,))",
        "return",
        "self.x #; return 0",
        "del a #; return 0",
        "assert a #; return 0",
        "raise ValueError",
        "self.buffer[0:2] = 1 #; return 0",
        "b, c = a #; return 0",
        "b, *c = a, a #; return 0",
        "try: #;     return 1; finally:;     pass",
        "while a: #;     a -= 1; else:;     a = 5; return a",
        "for b in (1, 2): #;     pass; return 0",
        "for b in range(0, a, 1, 1): #;     pass; return 0",
        "range = self.table; for b in range(2): #;     pass; return 0",
        "match a:;     case b: #;         return b",
        "match a:;     case True: #;         return 1; return 0",
        "match a, a:;     case (1, *_): #;         return 1; return 0",
    ],
    "is not an integer": [
        "return self.one",
        "return self.nothing or 1",
        "return (a, 1) == (1, 1)",
        "return (self.one if a else self.two).n",
        "return self.both[a].n",
        "self.x = self.one #; return 0",
    ],
    "is not an integer that the constructor made": [
        "self.fresh = 1 #; return 0",
        "self.one = self.two #; return 0",
        "self.table = (6, 7) #; return 0",
        "self.one.LIMIT = a #; return 0",
        "self.kind.LIMIT = a #; return 0",
        "STRAY.n = a #; return 0",
    ],
    "has no single, known value here": [
        "return nowhere",
        "if a:;     b = 1; return b #",
        "for b in range(a):;     pass; return b #",
        "part = self.one; if a:;     part = self.two; return part.n #",
        "part = self.one; while a:;     a = part.n #;     part = self.two; return 0",
        "part = self.one; for _ in range(a):;     part = self.two; return part.n #",
        "part = self.one; if a:;     part = 0; return 1 if part else 2 #",
        "pair = a, 1; if a:;     pair = 2, a; return pair[0] #",
    ],
    "has held an integer": ["b = 0; while a:;     a = b;     b = self.one #;     b = 2; return 0"],
    "gives no value": [
        "return self.void()",
        "b = self.void() #; return 0",
        "return positional(self.void())",
    ],
    "would be lost": ["return (a, self.bump())[0]", "return len(((self.bump(),), 1))"],
    "belongs to an object outside the graph": ["return STRAY.n"],
    "only a tuple, bytes or a buffer": [
        "return LISTED[0]",
        "return len(LISTED)",
        "return self.text[a]",
        "return a[0]",
    ],
    "only a bytearray or an array": ["LISTED[0] = a #; return 0"],
    "a buffer must be an attribute": ["return STRAY_BUFFER[a]", "return self.signed[0]"],
    "only a constant tuple": ["return (a, 1)[a]"],
    "`in` needs a constant tuple": ["return 1 in (a, 2)", "return a in self.buffer"],
    "out of range": ["return self.buffer[-1]", "return self.buffer[4]", "return self.table[2]"],
    "does not fit in 32 bits": ["return a & 0xFFFFFFFF", "return 1 << 31", "return -(-2147483648)"],
    "a shift must be": ["return a >> 32", "return a << -1"],
    "a divisor must be": ["return 1 // a", "return a % -2", "return a // 0"],
    "step must be": ["for b in range(0, 9, a): #;     pass; return 0"],
    "by position": ["return defaulted()", "return defaulted(n=a)"],
    "a tuple cannot be an argument": ["return positional((a, a))"],
}


def refusal(twins, text, line):
    with pytest.raises(CompileError) as caught:
        twins(text)
    place, _, why = str(caught.value).partition(": ")
    assert place.endswith(f"program0.py:{line}")
    return why


def line_of(pattern, text):
    found = re.search(pattern, text, re.MULTILINE)
    return text.count("\n", 0, found.start() if found else -1) + 1


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("why", "body"), [(why, body) for why in REFUSED for body in REFUSED[why]])
def test_outside_the_subset_is_refused_with_file_and_line(twins, why, body):
    text = source(body)
    assert why in refusal(twins, text, line_of("#$", text))


@pytest.mark.parametrize(
    ("call", "blamed", "why"),
    [
        ("generator()", "generator", "only a plain def"),
        ("anonymous()", "lambda", "only a plain def"),
        ("decorated(a)", "closure", "only a plain def"),
        ("sets_global()", "global", "not a plain local"),
        ("unsure(a)", "unsure", "can end without returning"),
        ("endless(0)", "endless", "calls go too deep"),
    ],
)
def test_a_function_that_cannot_be_compiled_is_blamed_itself(twins, call, blamed, why):
    text = source(f"{call}; return 0")
    assert why in refusal(twins, text, line_of(f"# {blamed}$", text))


def test_a_value_outside_a_declared_range_traps(twins):
    with pytest.raises(wasmtime.Trap):
        twins(source("return pick(a)")).compiled(3)


def test_the_fields_of_a_named_tuple_are_constants(twins):
    source = """
from typing import NamedTuple
class Sizes(NamedTuple):
    divisor: int
    table: bytes
class Root:
    def __init__(self):
        self.sizes = Sizes(7, bytes([5, 6]))
    def main(self, n) -> int:
        return n // self.sizes.divisor + self.sizes.table[n & 1]
"""
    assert twins(source).agree(71) == 16
