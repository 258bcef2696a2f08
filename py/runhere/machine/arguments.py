"""Checks on what a script passes in, so that a mistake is named where it is made."""

from os import PathLike, fspath
from reprlib import repr as brief

from runhere.errors import RunHereError


def check_number(value: object, what: str, most: int | None = None) -> int:
    """Return `value` if it is a whole number from 0 to `most`. `what` names it in the error."""
    if isinstance(value, int) and value >= 0 and (most is None or value <= most):
        return value
    span = "from 0 up" if most is None else f"from 0 to {most}"
    raise RunHereError(f"{what} is a whole number {span}, not {brief(value)}")


def check_text(value: object, what: str) -> str:
    """Return `value` if it is a string. `what` names it in the error."""
    if not isinstance(value, str):
        raise RunHereError(f"{what} is a string, not {brief(value)}")
    return value


def check_path(path: object) -> str:
    """Return a path as a string, or raise if it could not name a file."""
    name = fspath(path) if isinstance(path, PathLike) else path
    if not isinstance(name, str) or not name or "\0" in name:
        raise RunHereError(f"a file is named by a string or a Path, not {brief(path)}")
    return name
