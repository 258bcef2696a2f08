"""Python expressions, as trees. Whatever is known while compiling is worked out here and now.

A *value* is an operand (see `tree`), or something that exists only while compiling: an object of
the graph, a buffer, a function, or a tuple of values.
"""

from __future__ import annotations

import ast
import builtins
import struct
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import TYPE_CHECKING, Any

from runhere.compiler.tree import (
    Function,
    Location,
    Node,
    Operand,
    arithmetic,
    choose,
    do,
    gives_nothing,
    has_effects,
    then,
)
from runhere.memory_layout import BUFFERS

if TYPE_CHECKING:
    from runhere.compiler.program import Module

UNKNOWN = object()  # an argument that has a value only at run time

INSTRUCTIONS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.RShift: "shr_s",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt_s",
    ast.LtE: "le_s",
    ast.Gt: "gt_s",
    ast.GtE: "ge_s",
}

Lazy = Callable[[], Operand]


class CompileError(Exception):
    """Source outside the subset. The message begins with its file and line."""


class ExpressionCompiler:
    """Turns the expressions of one specialised function into trees."""

    def __init__(self, program: Module, source: FunctionType, function: Function) -> None:
        self.program, self.source, self.function = program, source, function
        self.locals: dict[str, int] = {}
        self.known: dict[str, Any] = {}  # the value of each name that is certain to have one here

    def error(self, where: ast.AST, why: str = "") -> CompileError:
        """Return a CompileError for a place in the source, for the caller to raise."""
        why = why or f"`{ast.unparse(where).splitlines()[0]}` is outside the subset"
        line = getattr(where, "lineno", self.source.__code__.co_firstlineno)
        return CompileError(f"{self.source.__code__.co_filename}:{line}: {why}")

    def new_local(self) -> int:
        """Add a local to the function, and return its index."""
        self.function.locals += 1
        return self.function.locals - 1

    def once(self, value: Operand) -> tuple[Node, Operand]:
        """A statement that works `value` out, and an operand that may then be used many times."""
        if isinstance(value, int):
            return do(), value
        local = self.new_local()
        return Node("set", (value,), local), Node("get", detail=local)

    def operand(self, tree: ast.expr) -> Operand:
        """Compile an expression that must give an integer."""
        return self.as_operand(self.value(tree), tree)

    def as_operand(self, value: object, where: ast.AST) -> Operand:
        """Return a value, or raise if it is not an integer that fits in 32 bits."""
        if not isinstance(value, int | Node):
            raise self.error(where, f"`{ast.unparse(where)}` is not an integer")
        if isinstance(value, int) and not -(2**31) <= value < 2**31:
            raise self.error(where, f"{value} does not fit in 32 bits")
        return value

    def value(self, tree: ast.expr) -> Any:
        """Compile any expression, to an operand or to an object that exists only while
        compiling."""
        match tree:
            case ast.Constant(int(number)):
                return int(number)
            case ast.Name(name):
                return self.name(name, tree)
            case ast.Tuple(items):
                return tuple(self.value(item) for item in items)
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name, tree)
            case ast.Subscript(sequence, index):
                return self.item(self.value(sequence), self.operand(index), tree)
            case ast.BinOp(left, op, right):
                return self.binary(op, self.operand(left), self.operand(right), tree)
            case ast.UnaryOp(ast.USub(), inner):
                number = self.value(inner)
                return -number if isinstance(number, int) else Node("sub", (0, self.operand(inner)))
            case ast.UnaryOp(ast.Invert(), inner):
                return arithmetic("xor", self.operand(inner), -1)
            case ast.UnaryOp(ast.Not(), inner):
                return arithmetic("eq", self.operand(inner), 0)
            case ast.BoolOp(op, parts):
                lazy = [partial(self.operand, part) for part in parts]
                return self.all_of(lazy) if isinstance(op, ast.And) else self.any_of(lazy)
            case ast.Compare(left, ops, rights):
                return self.compare(self.operand(left), ops, rights, tree)
            case ast.IfExp(test, chosen, otherwise):
                decided = self.operand(test)
                if isinstance(decided, int):
                    return self.value(chosen if decided else otherwise)
                return choose(decided, self.operand(chosen), self.operand(otherwise))
            case ast.Call():
                return self.result(self.invoke(tree), tree)
        raise self.error(tree)

    def name(self, name: str, where: ast.AST) -> Any:
        """Look a name up among the locals, then the module's globals and the built-ins."""
        if name in self.known:
            return self.known[name]
        if name not in self.source.__code__.co_varnames + self.source.__code__.co_cellvars:
            for scope in (self.source.__globals__, vars(builtins)):
                if name in scope:
                    return scope[name]
        raise self.error(where, f"`{name}` has no single, known value here")

    def attribute(self, owner: Any, name: str, where: ast.AST) -> Any:
        """Compile `owner.name`: a load of a field, a call of a property, or a constant."""
        if place := self.program.fields.get((id(owner), name)):
            return Node("load", (0,), place)
        if isinstance(found := getattr(type(owner), name, None), property):
            return self.result(self.call(found.fget, [owner], where), where)
        if isinstance(owner, int | Node) or type(owner) is tuple or not hasattr(owner, name):
            raise self.error(where)
        value = getattr(owner, name)
        constant = value is found or isinstance(owner, type | ModuleType | tuple)
        if isinstance(value, int) and not constant:
            raise self.error(where, f"`{name}` belongs to an object outside the graph")
        return int(value) if isinstance(value, IntEnum) else value

    def item(self, sequence: Any, index: Operand, where: ast.AST) -> Any:
        """Compile `sequence[index]`. A constant sequence becomes a table if the index is
        unknown."""
        if isinstance(sequence, BUFFERS):
            return Node("load", *self.element(sequence, index, where))
        length = self.length(sequence, where)
        if isinstance(index, int):
            if not 0 <= index < length:
                raise self.error(where, f"index {index} is out of range")
            return sequence[index]
        if not all(isinstance(self.as_operand(each, where), int) for each in sequence):
            raise self.error(where, "only a constant tuple can be indexed at run time")
        return Node("load", *self.offset(self.program.table(sequence), index))

    def length(self, sequence: Any, where: ast.AST) -> int:
        """Return the length of a sequence, which is always known while compiling."""
        if type(sequence) not in (bytes, tuple, *BUFFERS):
            raise self.error(where, "only a tuple, bytes or a buffer has items")
        if has_effects(sequence):
            raise self.error(where, "an item of this tuple changes something, and would be lost")
        return len(sequence)

    def element(
        self, buffer: Any, index: Operand, where: ast.AST
    ) -> tuple[tuple[Operand], Location]:
        """Return the byte offset and the location for a load or store of `buffer[index]`."""
        place = self.program.buffers.get(id(buffer))
        if place is None or place.format not in "BHhi":
            raise self.error(where, "a buffer must be an attribute, with items of B, H, h or i")
        if isinstance(index, int) and not 0 <= index < len(buffer):
            raise self.error(where, f"index {index} is out of range")
        return self.offset(place, index)

    def offset(self, place: Location, index: Operand) -> tuple[tuple[Operand], Location]:
        """Scale an index by the size of the items at `place`, and return it with `place`."""
        return (arithmetic("shl", index, struct.calcsize(place.format).bit_length() - 1),), place

    def binary(self, op: ast.AST, left: Operand, right: Operand, where: ast.AST) -> Operand:
        """Compile an arithmetic operator or a single comparison."""
        if isinstance(op, ast.FloorDiv | ast.Mod):
            if not isinstance(right, int) or right <= 0:
                raise self.error(where, "a divisor must be a positive constant")
            return self.divide(left, right, remainder=isinstance(op, ast.Mod))
        if type(op) not in INSTRUCTIONS:
            raise self.error(where)
        shifts = isinstance(op, ast.LShift | ast.RShift)
        if shifts and isinstance(right, int) and not 0 <= right < 32:
            raise self.error(where, "a shift must be by 0 to 31")
        return arithmetic(INSTRUCTIONS[type(op)], left, right)

    def divide(self, left: Operand, divisor: int, remainder: bool) -> Operand:
        """Compile `//` or `%`. Python rounds down, where WebAssembly rounds towards zero."""
        if isinstance(left, int):
            return left % divisor if remainder else left // divisor
        if divisor.bit_count() == 1:
            shift = divisor.bit_length() - 1
            return Node("and", (left, divisor - 1)) if remainder else Node("shr_s", (left, shift))
        first, left = self.once(left)
        rest = Node("rem_s", (left, divisor))
        below = Node("shr_s", (rest, 31))
        if remainder:
            return then(first, Node("add", (rest, Node("and", (below, divisor)))))
        return then(first, Node("add", (Node("div_s", (left, divisor)), below)))

    def all_of(self, parts: Sequence[Lazy]) -> Operand:
        """Compile `and`. The parts after one that is known to be false are never compiled."""
        first = parts[0]() if parts else 1
        if len(parts) <= 1 or first == 0:
            return first
        return choose(first, self.all_of(parts[1:]), 0)

    def any_of(self, parts: Sequence[Lazy]) -> Operand:
        """Compile `or`. The parts after one that is known to be true are never compiled."""
        first = parts[0]()
        if len(parts) == 1 or (isinstance(first, int) and first):
            return first
        keep, first = self.once(first)
        return then(keep, choose(first, first, self.any_of(parts[1:])))

    def compare(
        self, left: Operand, ops: list[ast.cmpop], rights: list[ast.expr], where: ast.AST
    ) -> Operand:
        """Compile a chain of comparisons, or `in` a constant tuple."""
        if isinstance(ops[0], ast.In | ast.NotIn) and len(ops) == 1:
            options = self.value(rights[0])
            if type(options) is not tuple or not all(isinstance(each, int) for each in options):
                raise self.error(where, "`in` needs a constant tuple")
            keep, left = self.once(left)
            found: Operand = 0
            for option in options:
                found = arithmetic("or", found, arithmetic("eq", left, option))
            return then(keep, found if isinstance(ops[0], ast.In) else arithmetic("eq", found, 0))
        if len(ops) == 1:
            return self.binary(ops[0], left, self.operand(rights[0]), where)
        keep, middle = self.once(self.operand(rights[0]))
        first = self.binary(ops[0], left, then(keep, middle), where)
        return self.all_of(
            [lambda: first, lambda: self.compare(middle, ops[1:], rights[1:], where)]
        )

    def invoke(self, tree: ast.Call) -> Operand:
        """Compile a call from its syntax tree."""
        if tree.keywords:
            raise self.error(tree, "every argument must be given, by position")
        return self.call(self.value(tree.func), [self.value(each) for each in tree.args], tree)

    def result(self, call: Operand, where: ast.AST) -> Operand:
        """Return a call as an operand, or raise if the callee returns nothing."""
        if gives_nothing(call):
            raise self.error(where, f"`{ast.unparse(where)}` gives no value")
        return call

    def call(self, callee: Any, arguments: list[Any], where: ast.AST) -> Operand:
        """Compile a call to a copy of `callee` that is specialised for its constant arguments."""
        if isinstance(callee, MethodType):
            callee, arguments = callee.__func__, [callee.__self__, *arguments]
        if not isinstance(callee, FunctionType):
            return self.builtin(callee, arguments, where)
        if len(arguments) != callee.__code__.co_argcount:
            raise self.error(where, "every argument must be given, by position")
        if any(type(each) is tuple for each in arguments):
            raise self.error(where, "a tuple cannot be an argument")
        passed = tuple(each for each in arguments if isinstance(each, Node))
        shape = [UNKNOWN if isinstance(each, Node) else each for each in arguments]
        function = self.program.specialise(callee, shape)
        match function.body:
            case Node("do", (Node("return", (int(constant),)),)) if not has_effects(passed):
                return constant
        return Node("call", passed, function)

    def builtin(self, callee: object, arguments: list[Any], where: ast.AST) -> Operand:
        """Compile a call to `len`, `int`, `bool`, `min` or `max`."""
        match arguments:
            case [sequence] if callee is len:
                return self.length(sequence, where)
            case [value] if callee is int:
                return self.as_operand(value, where)
            case [value] if callee is bool:
                return arithmetic("ne", self.as_operand(value, where), 0)
            case [left, right] if callee is min or callee is max:
                keep_left, left = self.once(self.as_operand(left, where))
                keep_right, right = self.once(self.as_operand(right, where))
                test = arithmetic("lt_s" if callee is min else "gt_s", left, right)
                return then(do(keep_left, keep_right), choose(test, left, right))
        raise self.error(where)
