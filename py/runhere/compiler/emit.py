"""Trees as WebAssembly instructions, with the calls that `inlining` picks written out in place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from runhere.compiler.binary import I32, NOTHING, OPCODES, Code, signed, unsigned
from runhere.compiler.inlining import SMALL_ELSEWHERE, SMALL_IN_FIRST, inlined
from runhere.compiler.tree import Function, Location, Node, Operand, do, walk


def emit_functions(entries: Sequence[Function], hot: Sequence[Location]) -> list[Code]:
    """The entry points, followed by each function that is still called after inlining."""
    numbers = list(entries)  # which grows as calls are met
    generous, sparing = inlined(entries, SMALL_IN_FIRST), inlined(entries, SMALL_ELSEWHERE)
    codes = [Emitter(generous, numbers).function(entries[0], hot)]
    others = islice(numbers, 1, None)
    return codes + [Emitter(sparing, numbers).function(function, ()) for function in others]


class Emitter:
    """Writes one function's instructions. `numbers` lists the module's functions by index."""

    def __init__(self, inline: set[Function], numbers: list[Function]) -> None:
        self.inline, self.numbers = inline, numbers
        self.code = bytearray()
        self.labels: list[str] = []  # what a branch to each open block would mean
        self.locals: list[int] = []  # where each local of the body being written really is
        self.held: dict[Location, int] = {}  # the fields that live in locals, except during a call
        self.used = self.most = 0  # locals

    def function(self, function: Function, hot: Sequence[Location]) -> Code:
        """Encode a function, and keep the `hot` fields in locals while it runs."""
        parameters = self.allocate(function.parameters)
        self.held = dict(zip(hot, self.allocate(len(hot)), strict=True))
        self.load_held()
        self.body(function, parameters)
        self.store_held()
        locals_ = self.most - function.parameters
        return Code(function.parameters, function.returns, locals_, bytes(self.code))

    def allocate(self, count: int) -> list[int]:
        """Reserve `count` locals, and return their indices."""
        self.used += count
        self.most = max(self.most, self.used)
        return list(range(self.used - count, self.used))

    def load_held(self) -> None:
        """Emit code that copies the hot fields from memory to their locals."""
        for place, local in self.held.items():
            self.tree(0)
            self.access("load", place)
            self.put("set", local)

    def store_held(self) -> None:
        """Emit code that copies the hot fields from their locals to memory."""
        for place, local in self.held.items():
            self.tree(0)
            self.put("get", local)
            self.access("store", place)

    def put(self, instruction: str, *immediates: int) -> None:
        """Emit one instruction, with unsigned immediates."""
        self.code.append(OPCODES[instruction])
        self.code += b"".join(map(unsigned, immediates))

    def access(self, op: str, place: Location) -> None:
        """Emit a load or a store, whose index is already on the stack."""
        self.put(f"{op} {place.format}", 0, place.address)

    @contextmanager
    def block(self, kind: str, label: str = "", result: int = NOTHING) -> Iterator[None]:
        """Wrap what is emitted inside in a block, loop or if, which `branch` can find by
        `label`."""
        self.put(kind, result)
        self.labels.append(label)
        yield
        self.labels.pop()
        self.put("end")

    def branch(self, instruction: str, label: str) -> None:
        """Emit a branch to the innermost open block that has this label."""
        self.put(instruction, self.labels[::-1].index(label))

    def body(self, function: Function, parameters: list[int]) -> None:
        """Emit the body of a function whose arguments are in the given locals."""
        outer = self.locals
        self.locals = parameters + self.allocate(function.locals - len(parameters))
        match statements := function.body.args:
            case (*before, Node("return", value)):
                statements = (*before, *value)
            case _ if function.returns:
                statements = (*statements, Node("unreachable"))
        if any(node.op == "return" for node in walk(statements)):
            with self.block("block", "return", I32 if function.returns else NOTHING):
                self.trees(statements)
        else:
            self.trees(statements)
        self.locals = outer

    def trees(self, trees: Sequence[Operand]) -> None:
        """Emit several trees in order."""
        for tree in trees:
            self.tree(tree)

    def tree(self, tree: Operand) -> None:
        """Emit the instructions for one tree."""
        match tree:
            case int():
                self.put("const")
                self.code += signed(tree)
            case Node("do" | "then", parts):
                self.trees(parts)
            case Node("get" | "set" as op, value, local):
                self.trees(value)
                self.put(op, self.locals[local])
            case Node("load" | "store" as op, (_, *stored), place) if place in self.held:
                self.trees(stored)
                self.put("get" if op == "load" else "set", self.held[place])
            case Node("load" | "store" as op, operands, place):
                self.trees(operands)
                self.access(op, place)
            case Node("if" | "choose" as op, (test, chosen, otherwise)):
                self.tree(test)
                with self.block("if", result=I32 if op == "choose" else NOTHING):
                    self.tree(chosen)
                    if otherwise != do():
                        self.put("else")
                        self.tree(otherwise)
            case Node("loop", (test, body, step)):
                self.loop(test, body, step)
            case Node("switch", (subject, *cases)):
                self.switch(subject, cases)
            case Node("return" | "break" | "continue" as op, value):
                self.trees(value)
                self.branch("br", op)
            case Node("call", arguments, function) if function in self.inline:
                self.inline_call(function, arguments)
            case Node("call", arguments, function):
                self.call(function, arguments)
            case Node(op, operands):
                self.trees(operands)
                self.put(op)

    def loop(self, test: Operand, body: Operand, step: Operand) -> None:
        """Emit a loop. The test is written twice, so that each round takes one jump."""
        self.tree(test)
        with self.block("if", "break"), self.block("loop", "again"):
            with self.block("block", "continue"):
                self.tree(body)
            self.trees((step, test))
            self.branch("br_if", "again")

    def switch(self, subject: Operand, cases: Sequence[Operand]) -> None:
        """Emit a jump table as nested blocks. Each case begins where its block ends."""
        for _ in cases:
            self.put("block", NOTHING)
            self.labels.append("")
        self.tree(subject)
        self.put("br_table", len(cases) - 1, *range(len(cases)))
        for case in cases:
            self.labels.pop()
            self.put("end")
            self.tree(case)

    def inline_call(self, function: Function, arguments: Sequence[Operand]) -> None:
        """Emit a callee's body in place. A parameter that is only read shares its argument's
        local."""
        assigned = {node.detail for node in walk(function.body) if node.op == "set"}
        used, parameters = self.used, []
        for number, argument in enumerate(arguments):
            match argument:
                case Node("get", _, local) if number not in assigned:
                    parameters.append(self.locals[local])
                case _:
                    self.tree(argument)
                    parameters += self.allocate(1)
                    self.put("set", parameters[-1])
        self.body(function, parameters)
        self.used = used

    def call(self, function: Function, arguments: Sequence[Operand]) -> None:
        """Emit a real call, and add the callee to the module if it is new."""
        if function not in self.numbers:
            self.numbers.append(function)
        self.trees(arguments)
        # Even what the callee never touches: a local that outlives a call loses its register.
        self.store_held()
        self.put("call", self.numbers.index(function))
        self.load_held()
