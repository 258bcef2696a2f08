"""Python statements, as trees. A branch that a constant rules out is never looked at."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from runhere.compiler.expressions import UNKNOWN, ExpressionCompiler
from runhere.compiler.tree import Node, Operand, arithmetic, do, gives_nothing
from runhere.memory_layout import BUFFERS

MOST_UNROLLED = 8  # rounds of a loop that is one assignment, where counting would be half the work


def falls_through(statement: Operand) -> bool:
    """Whether control can reach whatever follows a statement."""
    match statement:
        case Node("return" | "break" | "continue"):
            return False
        case Node("do", (*_, last)):
            return falls_through(last)
        case Node("if", (_, chosen, otherwise)):
            return falls_through(chosen) or falls_through(otherwise)
    return True


def same(one: object, other: object) -> bool:
    """Whether two compile-time values are the same object or equal integers."""
    return one is other or (isinstance(one, int) and isinstance(other, int) and one == other)


class StatementCompiler(ExpressionCompiler):
    """Turns the body of one specialised function into a tree."""

    def take_parameters(self, tree: ast.FunctionDef, arguments: Sequence[object]) -> list[str]:
        """Bind the parameters, giving a local to each that is UNKNOWN, and return their names."""
        names = [parameter.arg for parameter in tree.args.posonlyargs + tree.args.args]
        self.known = dict(zip(names, arguments, strict=True))
        self.locals = {name: self.new_local() for name in names if self.known[name] is UNKNOWN}
        self.known |= {name: self.variable(name) for name in self.locals}
        return names

    def function_body(self, tree: ast.FunctionDef) -> Node:
        """Compile a function's body, once its parameters are bound."""
        # A constant parameter may be assigned to later, so it needs a local like any other.
        constants = [name for name in self.known if name not in self.locals]
        first = [self.bind(name, self.known[name], tree) for name in constants]
        body = do(*first, self.block(tree.body))
        if self.function.returns and falls_through(body):
            raise self.error(tree, f"`{tree.name}` can end without returning a value")
        return body

    def block(self, statements: Sequence[ast.stmt]) -> Node:
        """Compile statements, as far as the first that control cannot pass."""
        lowered = []
        for statement in statements:
            lowered.append(self.statement(statement))
            if not falls_through(lowered[-1]):
                break
        return do(*lowered)

    def statement(self, tree: ast.stmt) -> Node:
        """Compile one statement, or raise if it is outside the subset."""
        match tree:
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                return do()
            case ast.Expr(ast.Call() as call):
                return self.discard(self.invoke(call))
            case ast.Assign(targets, value):
                return self.assign_all(targets, self.value(value))
            case ast.AnnAssign(target, _, ast.expr() as value):
                return self.assign_all([target], self.value(value))
            case ast.AugAssign():
                return self.update(tree)
            case ast.If(test, chosen, otherwise):
                branches = partial(self.block, chosen), partial(self.block, otherwise)
                return self.branch(self.operand(test), *branches)
            case ast.Match(subject, cases):
                keep, kept = self.keep(self.value(subject))
                return do(keep, self.cases(kept, cases))
            case ast.While(test, body, []):
                return self.loop(tree, partial(self.operand, test), partial(self.block, body), do())
            case ast.For(ast.Name(name), ast.Call(maker, limits, []), _, []) if (
                self.value(maker) is range and 1 <= len(limits) <= 3
            ):
                return self.count(tree, name, [self.operand(limit) for limit in limits])
            case ast.Return(value) if (value is not None) == self.function.returns:
                return Node("return", (self.operand(value),) if value else ())
            case ast.Break():
                return Node("break")
            case ast.Continue():
                return Node("continue")
        raise self.error(tree)

    def discard(self, value: Operand) -> Node:
        """Turn a call into a statement, which drops any result."""
        if isinstance(value, int):
            return do()
        return value if gives_nothing(value) else Node("drop", (value,))

    def keep(self, value: Any) -> tuple[Node, Any]:
        """`once` for any value: Python works out all of a right-hand side before it assigns."""
        if type(value) is tuple:
            kept = [self.keep(each) for each in value]
            return do(*(first for first, _ in kept)), tuple(each for _, each in kept)
        return self.once(value) if isinstance(value, Node) else (do(), value)

    def variable(self, name: str) -> Node:
        """Return a read of the local that has this name."""
        return Node("get", detail=self.locals[name])

    def bind(self, name: str, value: Any, where: ast.AST) -> Node:
        """Assign to a local name, and remember its value if that is known while compiling."""
        if name not in self.source.__code__.co_varnames:
            raise self.error(where, f"`{name}` is not a plain local")
        if not isinstance(value, int | Node):
            if name in self.locals:
                raise self.error(where, f"`{name}` has held an integer, and can hold nothing else")
            self.known[name] = value
            return do()
        if name not in self.locals:
            self.locals[name] = self.new_local()
        self.known[name] = value if isinstance(value, int) else self.variable(name)
        return Node("set", (self.as_operand(value, where),), self.locals[name])

    def merge(self, one: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
        """What is known where two paths meet. Only integers may differ between them."""
        merged = {}
        for name in one.keys() & other.keys():
            if same(one[name], other[name]):
                merged[name] = one[name]
            elif isinstance(one[name], int | Node) and isinstance(other[name], int | Node):
                merged[name] = self.variable(name)
        return merged

    def assign_all(self, targets: list[ast.expr], value: Any) -> Node:
        """Compile `a = b = value`, which works the value out once."""
        match targets, value:
            case [ast.Name() | ast.Attribute() as target], Node():
                return self.assign(target, value)
        keep, kept = self.keep(value)
        return do(keep, *(self.assign(target, kept) for target in targets))

    def assign(self, target: ast.expr, value: Any) -> Node:
        """Compile an assignment to a name, a tuple, an attribute or an item."""
        match target:
            case ast.Name(name):
                return self.bind(name, value, target)
            case ast.Tuple(targets) if type(value) is tuple and len(value) == len(targets):
                return do(*map(self.assign, targets, value))
            case ast.Attribute(owner_tree, name):
                owner = self.value(owner_tree)
                if place := self.program.fields.get((id(owner), name)):
                    return Node("store", (0, self.as_operand(value, target)), place)
                if isinstance(found := getattr(type(owner), name, None), property):
                    return self.discard(self.call(found.fset, [owner, value], target))
                raise self.error(target, f"`{name}` is not an integer that the constructor made")
            case ast.Subscript(buffer, index):
                return self.store(self.value(buffer), self.operand(index), value, target)
        raise self.error(target)

    def store(self, buffer: Any, index: Operand, value: Any, where: ast.AST) -> Node:
        """Compile `buffer[index] = value`."""
        if not isinstance(buffer, BUFFERS):
            raise self.error(where, "only a bytearray or an array can be changed")
        (offset,), place = self.element(buffer, index, where)
        return Node("store", (offset, self.as_operand(value, where)), place)

    def update(self, tree: ast.AugAssign) -> Node:
        """Compile an augmented assignment, such as `+=`."""
        target = tree.target
        if not isinstance(target, ast.Subscript):
            value = self.binary(tree.op, self.operand(target), self.operand(tree.value), tree)
            return self.assign(target, value)
        buffer = self.value(target.value)
        keep, index = self.once(self.operand(target.slice))
        value = self.binary(tree.op, self.item(buffer, index, tree), self.operand(tree.value), tree)
        return do(keep, self.store(buffer, index, value, tree))

    def branch(
        self, test: Operand, chosen: Callable[[], Node], otherwise: Callable[[], Node]
    ) -> Node:
        """Compile an `if`. When the test is a constant, only the arm that it picks is compiled."""
        if isinstance(test, int):
            return chosen() if test else otherwise()
        before = self.known
        arms, endings = [], []
        for arm in (chosen, otherwise):
            self.known = dict(before)
            arms.append(arm())
            if falls_through(arms[-1]):
                endings.append(self.known)
        self.known = self.merge(endings[0], endings[-1]) if endings else {}
        return Node("if", (test, *arms))

    def cases(self, subject: Any, cases: Sequence[ast.match_case]) -> Node:
        """Compile the cases of a `match` as a chain of `if`s."""
        if not cases:
            return do()
        first = cases[0]
        tests = [partial(self.matches, subject, first.pattern)]
        if first.guard:
            tests.append(partial(self.operand, first.guard))
        rest = partial(self.cases, subject, cases[1:])
        return self.branch(self.all_of(tests), partial(self.block, first.body), rest)

    def matches(self, subject: Any, pattern: ast.pattern) -> Operand:
        """Compile the test of whether a subject matches a pattern."""
        match pattern:
            case ast.MatchAs(None, None):
                return 1
            case ast.MatchValue(value):
                return arithmetic("eq", self.as_operand(subject, pattern), self.operand(value))
            case ast.MatchOr(options):
                return self.any_of([partial(self.matches, subject, each) for each in options])
            case ast.MatchSequence(parts) if type(subject) is tuple and len(subject) == len(parts):
                pairs = zip(subject, parts, strict=True)
                return self.all_of([partial(self.matches, *pair) for pair in pairs])
        raise self.error(pattern)

    def loop(
        self, tree: ast.stmt, test: Callable[[], Operand], body: Callable[[], Node], step: Node
    ) -> Node:
        """Compile a loop. A name that is assigned in it is no longer a known constant."""
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        assigned = {name.id: Node("get") for name in names if isinstance(name.ctx, ast.Store)}
        before = self.merge(self.known, self.known | assigned)
        self.known = dict(before)
        loop = Node("loop", (test(), body(), step))
        self.known = before
        return loop

    def count(self, tree: ast.For, name: str, limits: list[Operand]) -> Node:
        """Compile a `for` over a range, and unroll it if it is short."""
        start, stop, step = [0, *limits, 1] if len(limits) == 1 else [*limits, 1][:3]
        if not isinstance(step, int) or step == 0:
            raise self.error(tree, "a range's step must be a constant, and not 0")
        match start, stop, tree.body:
            case int(first), int(end), [ast.Assign() as only] if (
                0 < len(rounds := range(first, end, step)) <= MOST_UNROLLED
            ):
                return do(*(do(self.bind(name, at, tree), self.statement(only)) for at in rounds))
        counter = self.new_local()
        current = Node("get", detail=counter)
        keep, stop = self.once(stop)
        loop = self.loop(
            tree,
            lambda: Node("lt_s" if step > 0 else "gt_s", (current, stop)),
            lambda: do(self.bind(name, current, tree), self.block(tree.body)),
            Node("set", (Node("add", (current, step)),), counter),
        )
        return do(Node("set", (start,), counter), keep, loop)
