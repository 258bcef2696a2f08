"""Which functions are written out where they are called: the small, and those called once."""

import os
from collections import Counter
from collections.abc import Sequence

from runhere.compiler.tree import Function, walk

SMALL = int(os.environ.get("SMALL", 60))  # nodes, with the function's own small callees written out


class Inlining:
    def __init__(self, entries: Sequence[Function]) -> None:
        self.entries = set(entries)
        self.sizes: dict[Function, int] = {}
        self.recursive: set[Function] = set()
        self.open: list[Function] = []
        for entry in entries:
            self.measure(entry)
        self.calls: Counter[Function] = Counter()
        for entry in entries:
            self.count_calls(entry)

    def measure(self, function: Function) -> None:
        if function in self.open:
            self.recursive.add(function)
        elif function not in self.sizes:
            self.open.append(function)
            size = 0
            for node in walk(function.body):
                size += 1
                if node.op == "call":
                    self.measure(node.detail)
                    size += self.sizes[node.detail] if self.copied(node.detail) else 0
            self.sizes[self.open.pop()] = size

    def copied(self, function: Function) -> bool:
        """Whether every call gets a copy of its own."""
        if function in self.recursive or function in self.entries:
            return False
        return function.always_inline or self.sizes[function] <= SMALL

    def count_calls(self, function: Function) -> None:
        for node in walk(function.body):
            if node.op == "call":
                self.calls[node.detail] += 1
                first = self.calls[node.detail] == 1 and node.detail not in self.entries
                if first or self.copied(node.detail):
                    self.count_calls(node.detail)

    def inlines(self, function: Function) -> bool:
        return self.copied(function) or (self.calls[function] == 1 and function not in self.entries)
