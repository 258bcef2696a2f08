"""Typed records that are quick to define. The protocol has some seventy, and in the page a
dataclass takes 4 ms each."""

from types import UnionType
from typing import Any, ClassVar, Self, dataclass_transform, get_args, get_origin


@dataclass_transform()
class Record:
    """A subclass declares its fields as a dataclass would. In JSON it is an object whose `type`
    is the class's name in snake case."""

    type: ClassVar[str]
    fields: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        cls.type = "".join(f"_{c.lower()}" if c.isupper() else c for c in cls.__name__)[1:]
        cls.fields = cls.__annotations__

    def __init__(self, *values: object) -> None:
        vars(self).update(zip(self.fields, values, strict=True))

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}({vars(self)})"

    @classmethod
    def from_json(cls, given: dict[str, Any]) -> Self:
        """Raises TypeError for a field that is missing or of the wrong type."""
        values = []
        for name, declared in cls.fields.items():
            value = given.get(name, getattr(cls, name, None))
            if declared is int and isinstance(value, str):  # HTML's attributes hold only text
                value = int(value)
            if not _fits(value, declared):
                raise TypeError(f"{cls.type}.{name} cannot be {value!r}")
            values.append(value)
        return cls(*values)


def _fits(value: object, declared: Any) -> bool:
    if isinstance(declared, UnionType):
        return any(_fits(value, each) for each in get_args(declared))
    return isinstance(
        value, (int, float) if declared is float else get_origin(declared) or declared
    )
