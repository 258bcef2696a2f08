import math
import re
from collections import Counter, deque
from functools import partial

import pytest

from runhere.memory_layout import LayoutError, fields


class Part:
    def __init__(self, **attributes):
        vars(self).update(attributes)

    def method(self):
        pass


class Slotted(Part):
    __slots__ = ("hidden",)


def closure(state):
    return lambda: state


def root(*unsaved, **attributes):
    return type("Root", (Part,), {"UNSAVED": unsaved})(**attributes)


def test_what_is_not_saved_lies_last_wherever_it_was_made():
    shared = Part(kept=0)
    graph = root("view", view=Part(shared=shared, shown=0), odd=bytearray(5), shared=shared)
    places = [(field.name, field.address, field.saved) for field in fields(graph)]
    assert places == [("odd", 0, True), ("kept", 8, True), ("shown", 12, False)]


def test_the_buffer_that_is_saved_last_lies_between_the_saved_and_the_unsaved():
    graph = root("shown", shown=0, part=Part(queue=bytearray(8), count=0), after=0)
    type(graph).SAVED_LAST = "part.queue"
    assert [field.name for field in fields(graph)] == ["count", "after", "queue", "shown"]


@pytest.mark.parametrize("name", ["misspelt", "alias", "constant"])
def test_a_name_that_leaves_nothing_out_of_the_saved_state_is_refused(name):
    buffer = bytearray(4)
    with pytest.raises(LayoutError, match=f"Root.UNSAVED names `{name}`"):
        fields(root(name, alias=buffer, buffer=buffer, constant="text"))


def test_objects_are_found_once_through_tuples_and_methods():
    twice = Part(first=0)
    graph = root(parts=(twice, 7, (Part(second=0), twice)), call=Part(third=0).method)
    twice.back = (graph,)
    assert [field.name for field in fields(graph)] == ["first", "second", "third"]


@pytest.mark.parametrize(
    "constant", [None, 1.5, "a", b"a", range(2), (1, (2,)), frozenset({1}), Part, math, root, min]
)
def test_a_constant_takes_no_room(constant):
    assert [field.name for field in fields(root(constant=constant, number=0))] == ["number"]


@pytest.mark.parametrize(
    ("held", "path"),
    [
        ([1], ""),
        ({1: 2}, ""),
        ({1}, ""),
        (deque(), ""),
        (Counter(), ""),
        (memoryview(bytearray(1)), ""),
        (iter(range(2)), ""),
        (frozenset({Part(n=0)}), ""),
        (Slotted(), ""),
        (closure([]), ""),
        (partial(min, []), ""),
        ([].append, ".__self__"),
        ((0, bytearray(1)), "[1]"),
        (((Part(inner=[]),),), "[0][0].inner"),
    ],
)
def test_state_that_would_be_missed_is_refused_by_its_path(held, path):
    with pytest.raises(LayoutError, match=re.escape(f"Root.part.held{path}: ")):
        fields(root(part=Part(held=held)))
