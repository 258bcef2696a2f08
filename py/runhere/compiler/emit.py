"""Trees as WebAssembly instructions, with small functions written out where they are called."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from runhere.compiler.binary import I32, NOTHING, OPCODES, Code, signed, unsigned
from runhere.compiler.inlining import Inlining
from runhere.compiler.tree import Function, Node, Operand


def emit_functions(entries: Sequence[Function]) -> list[Code]:
    """The entry points, followed by each function that is still called after inlining."""
    inlining = Inlining(entries)
    numbers = list(entries)
    # The list grows as calls are met.
    return [Emitter(inlining, numbers).function(function) for function in numbers]


class Emitter:
    def __init__(self, inlining: Inlining, numbers: list[Function]) -> None:
        self.inlining, self.numbers = inlining, numbers
        self.code = bytearray()
        self.labels: list[str] = []  # what a branch to each open block would mean
        self.base = 0  # where the locals of the function being written begin
        self.top = self.most = 0

    def function(self, function: Function) -> Code:
        self.body(function)
        locals_ = self.most - function.parameters
        return Code(function.parameters, function.returns, locals_, bytes(self.code))

    def put(self, instruction: str, *immediates: int) -> None:
        self.code.append(OPCODES[instruction])
        self.code += b"".join(map(unsigned, immediates))

    @contextmanager
    def block(self, kind: str, label: str = "", result: int = NOTHING) -> Iterator[None]:
        self.put(kind, result)
        self.labels.append(label)
        yield
        self.labels.pop()
        self.put("end")

    def branch(self, instruction: str, label: str) -> None:
        self.put(instruction, self.labels[::-1].index(label))

    def body(self, function: Function) -> None:
        """A function whose arguments are in the next free locals."""
        outer = self.base, self.top
        self.base, self.top = self.top, self.top + function.locals
        self.most = max(self.most, self.top)
        with self.block("block", "return", I32 if function.returns else NOTHING):
            self.tree(function.body)
            if function.returns:
                self.put("unreachable")
        self.base, self.top = outer

    def trees(self, trees: Sequence[Operand]) -> None:
        for tree in trees:
            self.tree(tree)

    def tree(self, tree: Operand) -> None:
        match tree:
            case int():
                self.put("const")
                self.code += signed(tree)
            case Node("do" | "then", parts):
                self.trees(parts)
            case Node("get" | "set" as op, value, local):
                self.trees(value)
                self.put(op, self.base + local)
            case Node("load" | "store" as op, operands, place):
                self.trees(operands)
                self.put(f"{op} {place.format}", 0, place.address)
            case Node("if" | "choose" as op, (test, chosen, otherwise)):
                self.tree(test)
                with self.block("if", result=I32 if op == "choose" else NOTHING):
                    self.tree(chosen)
                    self.put("else")
                    self.tree(otherwise)
            case Node("loop", (test, body, step)):
                self.loop(test, body, step)
            case Node("switch", (subject, *cases)):
                self.switch(subject, cases)
            case Node("return" | "break" | "continue" as op, value):
                self.trees(value)
                self.branch("br", op)
            case Node("call", arguments, function):
                self.trees(arguments)
                self.call(function)
            case Node(op, operands):
                self.trees(operands)
                self.put(op)

    def loop(self, test: Operand, body: Operand, step: Operand) -> None:
        with self.block("block", "break"), self.block("loop", "again"):
            self.tree(test)
            self.put("eqz")
            self.branch("br_if", "break")
            with self.block("block", "continue"):
                self.tree(body)
            self.tree(step)
            self.branch("br", "again")

    def switch(self, subject: Operand, cases: Sequence[Operand]) -> None:
        """Nested blocks, one for each case, which begins where its block ends."""
        for _ in cases:
            self.put("block", NOTHING)
            self.labels.append("")
        self.tree(subject)
        self.put("br_table", len(cases) - 1, *range(len(cases)))
        for case in cases:
            self.labels.pop()
            self.put("end")
            self.tree(case)

    def call(self, function: Function) -> None:
        if self.inlining.inlines(function):
            for parameter in reversed(range(function.parameters)):
                self.put("set", self.top + parameter)
            self.body(function)
            return
        if function not in self.numbers:
            self.numbers.append(function)
        self.put("call", self.numbers.index(function))
