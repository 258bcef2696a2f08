"""Random programs in the compiler's subset. Each ends, and keeps its values within 16 bits."""

from textwrap import indent

PRELUDE = '''
from array import array
from typing import Annotated

SEVEN = 7
BYTES, WORDS = bytes((3, 1, 4, 1, 5, 9, 2, 255)), (2, -7, 1828, 18, -2845, 9, 0, 32767)


class Part:
    def __init__(self, n):
        self.n = n
        self.items = array("h", range(n, n + 8))

    def swap(self, value) -> int:
        old, self.n = self.n, value
        return old


class Root:
    def __init__(self):
        self.x, self.y, self.log, self.flag = 5, -3, 0, True
        self.odd, self.words, self.longs = bytearray(9), array("H", [0] * 8), array("i", [-1] * 8)
        self.left, self.right = Part(1), Part(-20)
        self.alias = self.left

    @property
    def p(self) -> int:
        return self.note(self.x ^ self.y)

    @p.setter
    def p(self, value) -> None:
        self.x, self.y = self.note(value), self.x

    def note(self, value) -> int:
        """Leaves a trace of the order in which things were worked out."""
        self.log = (self.log * 31 + value + 1) % 32749
        return value

    def through(self, part, value) -> int:
        return part.swap(value)
'''

LOCALS = ("a", "b", "c", "d")
FIELDS = ("self.x", "self.y", "self.p", "self.flag", "self.left.n", "self.right.n", "self.alias.n")
SHRINK = ("& 0x7FFF", "% 977", "% 4096 - 2048", ">> 16", "// 70001")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
METHODS = 4


class Writer:
    def __init__(self, random):
        self.random, self.pick = random, lambda *options: random.choice(options)
        self.callable = []  # how to call each method that is written so far
        self.loops = 0

    def program(self):
        return PRELUDE + indent("".join(map(self.method, range(METHODS))), "    ")

    def method(self, number):
        """The last is `main`. Another may be dispatched on `a`, or recur while `a` is above 0."""
        kind = "main" if number == METHODS - 1 else self.pick("plain", "dispatch", "recur", "void")
        name = "main" if kind == "main" else f"m{number}"
        note = ": Annotated[int, range(4)]" if kind == "dispatch" else ""
        self.returns = kind != "void"
        body = f"c = {self.constant()}\nd = {self.pick('a', 'b', self.constant())}\n"
        if kind == "recur":
            body += f"if a > 0:\n    c = self.{name}(a - 1, b ^ self.x)\n"
        body += self.block(2, False, 4) + self.leave()
        self.callable.append((name, kind))
        header = f"\ndef {name}(self, a{note}, b) -> {'int' if self.returns else 'None'}:\n"
        return header + indent(body, "    ")

    def constant(self):
        return self.pick(0, 1, -1, 2, 8, "SEVEN", "True", self.random.randint(-32768, 32767))

    def call(self, depth, void):
        options = [each for each in self.callable if void or each[1] != "void"]
        if not options:
            return f"self.note({self.value(depth)})"
        name, kind = self.pick(*options)
        mask = " & 3" if kind in ("dispatch", "recur") else ""
        return f"self.{name}({self.value(depth)}{mask}, {self.value(depth)})"

    def value(self, depth=2):
        if depth == 0 or self.random.random() < 0.15:
            return (
                f"({self.pick(self.constant(), self.pick(*LOCALS), self.pick(*LOCALS, *FIELDS))})"
            )
        pick, (a, b, c) = self.pick, (self.value(depth - 1) for _ in range(3))
        sequence = pick("BYTES", "WORDS", "self.odd", "self.longs", "self.right.items")
        form = pick(
            f"({a} {pick('+', '-', '*')} {b}) {pick(*SHRINK)}",
            f"({a} << ({b} & 15)) {pick(*SHRINK)}",
            f"{a} >> ({b} & 31)",
            f"{a} {pick('&', '|', '^')} {b}",
            f"{a} {pick('//', '%')} {pick(1, 2, 3, 7, 16, 224)}",
            f"{pick('~', 'not ')}{a}",
            f"-{a} >> 1",
            f"{a} {pick(*COMPARISONS)} {b}",
            f"{a} {pick(*COMPARISONS)} {b} {pick(*COMPARISONS)} {c}",
            f"{a} {pick('and', 'or')} {b} {pick('and', 'or')} {c}",
            f"{a} if {b} else {c}",
            f"{a} {pick('in', 'not in')} {pick('()', '(0,)', '(1, 2, SEVEN)', 'WORDS')}",
            f"{pick('min', 'max')}({a}, {b})",
            f"{pick('int', 'bool')}({a})",
            f"{sequence}[{a} % len({sequence})]",
            f"self.words[{a} & 7] >> 1",
            f"self.note({a})",
            f"self.through(self.{pick('left', 'right', 'alias')}, {a})",
            self.call(depth - 1, void=False),
        )
        return f"({form})"

    def target(self):
        item = f"self.{self.pick('longs', 'left.items')}[{self.value(1)} & 7]"
        return self.pick(*LOCALS, *LOCALS, *FIELDS, item, item)

    def leave(self):
        return f"return {self.value() if self.returns else ''}\n"

    def block(self, depth, in_loop, most=2):
        return "".join(self.statement(depth, in_loop) for _ in range(self.random.randint(1, most)))

    def statement(self, depth, in_loop):
        pick, value, target = self.pick, self.value, self.target
        if depth and self.random.random() < 0.5:
            return pick(self.branch, self.match, self.count, self.repeat)(depth - 1, in_loop)
        exit_ = pick("break\n", "continue\n") if in_loop else self.leave()
        return pick(
            f"{target()} = {value()}\n",
            f"{pick(*LOCALS)} = {self.constant()}\n",
            f"{target()} = {target()} = {value()}\n",
            f"{target()}, {target()} = {value(1)}, {value(1)}\n",
            f"pair = {value(1)}, {pick(*LOCALS)}\n{target()} = {value()}\nc, {target()} = pair\n",
            f"{target()} {pick('^=', '|=', '&=')} {value()}\n",
            f"self.odd[{value(1)} % 9] = {value(1)} & 0xFF\n",
            f"self.words[{value(1)} & 7] ^= {value(1)} & 0xFFFF\n",
            f"part = self.{pick('left', 'right')}\npart.n = {value()}\n",
            f"{self.call(1, void=True)}\n",
            f"if {value(1)}:\n    {exit_}",
        )

    def suite(self, header, depth, in_loop):
        return f"{header}:\n" + indent(self.block(depth, in_loop), "    ")

    def branch(self, depth, in_loop):
        headers = [f"if {self.value()}", f"elif {self.value(1)}", "else"]
        chosen = self.pick(headers, headers[:1], headers[::2])
        return "".join(self.suite(header, depth, in_loop) for header in chosen)

    def match(self, depth, in_loop):
        one = f"{self.value(1)} & 3", ["0", "1 | 2", "-1", "3"]
        two = f"{self.value(1)} & 1, {self.value(1)} & 3", ["0, _", "1, 0 | 3", "(0, 1) | (_, 2)"]
        subject, patterns = self.pick(one, two)
        guard = f" if {self.value(1)}"
        cases = [each + self.pick("", guard) for each in self.random.sample(patterns, 2)]
        suites = (self.suite(f"case {each}", depth, in_loop) for each in (*cases, "_" + guard))
        return f"match {subject}:\n" + indent("".join(suites), "    ")

    def count(self, depth, _):
        a, b = f"{self.value(1)} & 3", f"{self.value(1)} % 5 - 1"
        limits = self.pick(a, "3", f"{b}, {a}", f"{a}, {b}, -1", f"{b}, {a}, 2")
        return self.suite(f"for {self.pick(*LOCALS)} in range({limits})", depth, True)

    def repeat(self, depth, _):
        self.loops += 1
        left = f"left{self.loops}"
        start = f"{left} = 3\nwhile {left} and {self.value(1)}:\n    {left} -= 1\n"
        return start + indent(self.block(depth, True), "    ")
