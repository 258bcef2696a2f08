"""Which functions are written out where they are called: the small, and those called once."""

from collections import Counter
from collections.abc import Sequence

from runhere.compiler.tree import Function, walk

# What counts as small, in nodes, with a function's own small callees written out. The time is
# spent in the first entry point; elsewhere, more copies would only make the module slower to start.
SMALL_IN_FIRST, SMALL_ELSEWHERE = 300, 40


def inlined(entries: Sequence[Function], small: int) -> set[Function]:
    """Return the functions to inline: those of at most `small` nodes, and those called once."""
    apart = set(entries)  # and each function that recurs
    copied: dict[Function, int] = {}  # into every caller, with its size
    begun: set[Function] = set()
    finished: set[Function] = set()
    calls = Counter(entries)

    def measure(function: Function) -> int:
        """How many nodes a call to `function` adds to its caller."""
        if function not in begun:
            begun.add(function)
            nodes = list(walk(function.body))
            size = len(nodes) + sum(measure(node.detail) for node in nodes if node.op == "call")
            if function not in apart and (function.is_case or size <= small):
                copied[function] = size
            finished.add(function)
        if function not in finished:
            apart.add(function)
        return copied.get(function, 0)

    def count_calls(function: Function) -> None:
        for node in walk(function.body):
            if node.op == "call":
                calls[node.detail] += 1
                if calls[node.detail] == 1 or node.detail in copied:
                    count_calls(node.detail)

    for entry in entries:
        measure(entry)
        count_calls(entry)
    return {each for each, count in calls.items() if count == 1 or each in copied} - apart
