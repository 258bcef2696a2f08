import pytest

from runhere.layout import LayoutError, fields


class Part:
    def __init__(self, **attributes):
        vars(self).update(attributes)


def root(*unsaved, **attributes):
    return type("Root", (Part,), {"UNSAVED": unsaved})(**attributes)


def test_what_is_not_saved_lies_last_wherever_it_was_made():
    shared = Part(kept=0)
    graph = root("view", view=Part(shared=shared, shown=0), odd=bytearray(5), shared=shared)
    places = [(field.name, field.address, field.saved) for field in fields(graph)]
    assert places == [("odd", 0, True), ("kept", 8, True), ("shown", 12, False)]


@pytest.mark.parametrize("name", ["misspelt", "alias", "constant"])
def test_a_name_that_leaves_nothing_out_of_the_saved_state_is_refused(name):
    buffer = bytearray(4)
    with pytest.raises(LayoutError, match=f"Root.UNSAVED names `{name}`"):
        fields(root(name, alias=buffer, buffer=buffer, constant="text"))
