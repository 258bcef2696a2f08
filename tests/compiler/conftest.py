from array import array

import pytest
import wasmtime

from runhere.compiler import compile_module
from runhere.memory_layout import BUFFERS, fields


def image(root):
    parts = (
        bytes(field.value if isinstance(field.value, BUFFERS) else array("i", [field.value]))
        for field in fields(root)
    )
    return b"".join(part + bytes(-len(part) % 4) for part in parts)


class Twins:
    """An object, and the module compiled from its method `main`."""

    def __init__(self, root, hot):
        self.root, self.store = root, wasmtime.Store()
        module = wasmtime.Module(self.store.engine, compile_module(root, ["main"], hot))
        self.exports = wasmtime.Instance(self.store, module, []).exports(self.store)
        if state := image(root):
            self.exports["memory"].write(self.store, state, 0)

    def compiled(self, *arguments):
        return self.exports["main"](self.store, *arguments)

    def agree(self, *arguments):
        """Call both, hold them to one result and one state, and give that result."""
        result = self.root.main(*arguments)
        assert self.compiled(*arguments) == result
        state = image(self.root)
        assert self.exports["memory"].read(self.store, 0, len(state)) == state
        return result


@pytest.fixture
def twins(tmp_path):
    """Compile the class `Root` in some source. Each has a file of its own, which errors name."""

    def build(source, hot=()):
        path = tmp_path / f"program{len([*tmp_path.iterdir()])}.py"
        path.write_text(source)
        namespace = {}
        exec(compile(source, path, "exec"), namespace)
        return Twins(namespace["Root"](), hot)

    return build
