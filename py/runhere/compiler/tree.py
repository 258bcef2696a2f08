"""The tree that stands between Python and WebAssembly, and the folding of constants in it.

An operand is a plain `int`, known while compiling, or a `Node`:

    get            detail: a local                  set      value; detail: a local
    load           index; detail: a Location        store    index, value; detail: a Location
    add, eq, ...   the i32 instruction              call     arguments; detail: a Function
    do             statements                       then     statements, and last a value
    if             test, statement, statement       choose   test, value, value
    loop           test, body, step                 select   value, value, test: with no jump
    switch         value, a statement for each of 0, 1..., and last one for any other
    break, continue, return (perhaps a value), drop (a value), unreachable
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

Operand: TypeAlias = "Node | int"


class Node(NamedTuple):
    """One operation of the tree. The module's docstring lists each `op` and its arguments."""

    op: str
    args: tuple[Operand, ...] = ()
    detail: Any = None


class Location(NamedTuple):
    """Somewhere in linear memory. `format` is the `struct` letter of what lies there."""

    address: int
    format: str


@dataclass(eq=False)
class Function:
    """One specialisation of a Python function. Its first locals are its parameters."""

    parameters: int
    returns: bool
    locals: int = 0
    body: Node = field(default=Node("do"))
    pure: bool = False  # it is known to store nothing
    is_case: bool = False  # of a switch


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "shr_s": operator.rshift,
    "eq": operator.eq,
    "ne": operator.ne,
    "lt_s": operator.lt,
    "le_s": operator.le,
    "gt_s": operator.gt,
    "ge_s": operator.ge,
}
_NEUTRAL = {"add": 0, "sub": 0, "or": 0, "xor": 0, "shl": 0, "shr_s": 0, "mul": 1, "and": -1}
_COMMUTES = {"add", "mul", "and", "or", "xor"}


def arithmetic(op: str, left: Operand, right: Operand) -> Operand:
    """Build a binary operation, folding constants and operands that change nothing."""
    if isinstance(left, int) and isinstance(right, int):
        return int(ARITHMETIC[op](left, right))
    if isinstance(left, int) and op in _COMMUTES:
        left, right = right, left
    if isinstance(right, int) and right == _NEUTRAL.get(op):
        return left
    return Node(op, (left, right))


def choose(test: Operand, chosen: Operand, otherwise: Operand) -> Operand:
    """Build a conditional value, with no jump if both arms are constants or locals."""
    if isinstance(test, int):
        return chosen if test else otherwise
    if all(isinstance(arm, int) or arm.op == "get" for arm in (chosen, otherwise)):
        return Node("select", (chosen, otherwise, test))
    return Node("choose", (test, chosen, otherwise))


def do(*statements: Node) -> Node:
    """Statements in order, as one flat list."""
    flat = [part for each in statements for part in (each.args if each.op == "do" else (each,))]
    return Node("do", tuple(flat))


def then(first: Node, value: Operand) -> Operand:
    """Build an operand that runs a statement and then gives a value."""
    return value if first == do() else Node("then", (first, value))


def walk(tree: object) -> Iterator[Node]:
    """Every node in a tree, or in a tuple of them."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, Node):
            yield node
            pending += node.args
        elif isinstance(node, tuple):
            pending += node


def gives_nothing(tree: Operand) -> bool:
    """Whether a tree is a call of a function that returns no value."""
    return isinstance(tree, Node) and tree.op == "call" and not tree.detail.returns


def has_effects(tree: object) -> bool:
    """Whether a tree may store to memory, itself or through a call."""
    nodes = walk(tree)
    return any(node.op == "store" or (node.op == "call" and not node.detail.pure) for node in nodes)


def without_dead_locals(tree: Node) -> Node:
    """Drop assignments that nothing reads: most held a constant that was folded in."""
    read = {node.detail for node in walk(tree) if node.op == "get"}

    def prune(node: Any) -> Any:
        if isinstance(node, int):
            return node
        if node.op == "set" and node.detail not in read:
            return Node("drop", node.args) if has_effects(node) else do()
        args = tuple(map(prune, node.args))
        return do(*args) if node.op == "do" else node._replace(args=args)

    pruned: Node = prune(tree)
    return pruned
