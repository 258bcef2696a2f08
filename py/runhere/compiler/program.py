"""All the functions and tables of one module, each made when it is first needed."""

from __future__ import annotations

import ast
import inspect
import struct
from collections.abc import Sequence
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from runhere.compiler.expressions import UNKNOWN, CompileError
from runhere.compiler.statements import StatementCompiler
from runhere.compiler.tree import Function, Location, Node, do, has_effects, without_dead_locals
from runhere.memory_layout import BUFFERS, fields, item_format

DEEPEST_CALL = 24
_NOT_PLAIN = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


@cache
def definition(code: CodeType) -> ast.FunctionDef:
    """Parse a function's source, keeping the line numbers of its file."""
    where = f"{code.co_filename}:{code.co_firstlineno}"
    if code.co_name == "<lambda>" or code.co_freevars or code.co_flags & _NOT_PLAIN:
        raise CompileError(f"{where}: only a plain def, with no closure, can be called")
    try:
        lines, first = inspect.getsourcelines(code)
    except OSError:
        raise CompileError(f"{where}: `{code.co_name}` has no source file") from None
    # Under an `if`, a method parses with its indentation as it is.
    opening = ["if 1:\n"] if lines[0][0].isspace() else []
    module = ast.parse("".join(opening + lines))
    found = next(node for node in ast.walk(module) if isinstance(node, ast.FunctionDef))
    return ast.increment_lineno(found, first - 1 - len(opening))


def declared_range(function: FunctionType, parameter: str) -> range | None:
    """The `range(n)` of a parameter that is `Annotated[int, range(n)]`."""
    notes = getattr(function.__annotations__.get(parameter), "__metadata__", ())
    ranges = (note for note in notes if isinstance(note, range) and note == range(note.stop))
    return next(ranges, None)


class Module:
    """A module being compiled: the addresses of the root's fields, its functions and its tables."""

    def __init__(self, root: object) -> None:
        self.functions: dict[tuple[object, ...], Function] = {}
        self.arguments: list[object] = []  # kept alive, so that no id in a key is used again
        self.depth = 0
        self.fields: dict[tuple[int, str], Location] = {}
        self.buffers: dict[int, Location] = {}
        self.constants: dict[bytes | tuple[int, ...], Location] = {}
        self.tables = bytearray()
        self.tables_at = 0
        for field in fields(root):
            if isinstance(field.value, BUFFERS):
                self.buffers[id(field.value)] = Location(field.address, item_format(field.value))
            else:
                self.fields[id(field.owner), field.name] = Location(field.address, "i")
            self.tables_at = field.address + field.size

    def table(self, values: bytes | tuple[int, ...]) -> Location:
        """Where a constant sequence lies, once something indexes it at run time."""
        if values not in self.constants:
            letter = "B" if all(0 <= value < 256 for value in values) else "i"
            self.tables += bytes(-(self.tables_at + len(self.tables)) % 4)
            self.constants[values] = Location(self.tables_at + len(self.tables), letter)
            self.tables += struct.pack(f"<{len(values)}{letter}", *values)
        return self.constants[values]

    def entry_point(self, method: Any) -> Function:
        """Compile a bound method for export, with none of its arguments known."""
        unknown = [UNKNOWN] * len(inspect.signature(method).parameters)
        return self.specialise(method.__func__, [method.__self__, *unknown])

    def specialise(self, source: FunctionType, arguments: Sequence[object]) -> Function:
        """`source` with its known arguments built in. Those that are UNKNOWN stay parameters."""
        key = (source, *(each if isinstance(each, int) else (id(each),) for each in arguments))
        if key in self.functions:
            return self.functions[key]
        self.arguments += arguments
        tree = definition(source.__code__)
        returns = not (isinstance(tree.returns, ast.Constant) and tree.returns.value is None)
        function = Function(sum(each is UNKNOWN for each in arguments), returns)
        self.functions[key] = function
        lowering = StatementCompiler(self, source, function)
        if self.depth > DEEPEST_CALL:
            raise lowering.error(tree, "calls go too deep: is it recursing on a constant?")
        self.depth += 1
        names = lowering.take_parameters(tree, arguments)
        for place, name in enumerate(names):
            if arguments[place] is UNKNOWN and (values := declared_range(source, name)):
                function.body = self.dispatch(source, arguments, place, values)
                break
        else:
            function.body = without_dead_locals(lowering.function_body(tree))
        self.depth -= 1
        function.pure = not has_effects(function.body)
        return function

    def dispatch(
        self, source: FunctionType, arguments: Sequence[object], place: int, values: range
    ) -> Node:
        """A jump to a copy of `source` for each value of one parameter. Any other value traps."""
        unknown = [number for number, each in enumerate(arguments) if each is UNKNOWN]
        others = [Node("get", detail=local) for local in range(len(unknown))]
        subject = others.pop(unknown.index(place))
        cases = []
        for value in values:
            copy = self.specialise(source, [*arguments[:place], value, *arguments[place + 1 :]])
            copy.is_case = True
            call, leave = Node("call", tuple(others), copy), Node("return")
            cases.append(Node("return", (call,)) if copy.returns else do(call, leave))
        return do(Node("switch", (subject, *cases, Node("unreachable"))))
