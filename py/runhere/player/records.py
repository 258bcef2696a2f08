"""Typed records that are quick to define. The protocol has some seventy, and in the page a
dataclass takes 4 ms each."""

from functools import cache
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

    def __init__(self, *values: object, **named: object) -> None:
        vars(self).update(zip(self.fields, values, strict=not named), **named)

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}({vars(self)})"

    @classmethod
    def from_json(cls, given: dict[str, Any]) -> Self:
        """Raises TypeError for a field that is missing or of the wrong type."""
        values = []
        for name, kinds, default in cls._checks():
            value = given.get(name, default)
            if kinds == (int,) and isinstance(value, str):  # HTML's attributes hold only text
                value = int(value)
            elif isinstance(value, dict) and issubclass(kinds[0], Record):
                value = kinds[0].from_json(value)
            if not isinstance(value, kinds):
                raise TypeError(f"{cls.type}.{name} cannot be {value!r}")
            values.append(value)
        return cls(*values)

    @classmethod
    @cache
    def _checks(cls) -> list[tuple[str, tuple[Any, ...], object]]:
        return [(name, _kinds(it), getattr(cls, name, None)) for name, it in cls.fields.items()]


def _kinds(declared: Any) -> tuple[Any, ...]:
    if isinstance(declared, UnionType):
        return tuple(kind for each in get_args(declared) for kind in _kinds(each))
    return (int, float) if declared is float else (get_origin(declared) or declared,)
