"""The rules that a lesson's settings give for its program, once that has been read."""

from collections.abc import Iterator

from runhere.course.checks.lesson_check import LessonCheck
from runhere.course.settings import marking
from runhere.course.settings.toml_file import suggestion
from runhere.errors import RunHereError
from runhere.grading.rules import KINDS, OPERATORS, Rule, essences
from runhere.hardware.charset import TOKENS
from runhere.languages.assembly.syntax.instructions import MNEMONICS
from runhere.languages.file_names import is_assembly

_KEYWORDS = {word.replace(" ", ""): word for word in (*TOKENS, *OPERATORS)}
_KEYWORDS |= {"^": "↑", "RANDOMISE": "RANDOMIZE"}
_MNEMONICS = {word.upper(): word for word in MNEMONICS}


def add_rules(lesson: LessonCheck) -> None:
    """Give a lesson its rules. A setting that gives none is reported."""
    for kind in KINDS:
        if kind in lesson.entry.values:
            with lesson.entry.reading_setting((kind,)):
                lesson.rules += dict.fromkeys(_rules_of(lesson, kind))


def _rules_of(lesson: LessonCheck, kind: str) -> Iterator[Rule]:
    value, in_assembly = lesson.entry.values[kind], is_assembly(str(lesson.entry.program))
    if kind == "max_bytes":
        yield Rule(kind, value)
    elif kind == "locked":
        yield from _locked(lesson, marking.locked(value), in_assembly)
    else:
        yield from (Rule(kind, _word(kind, each, in_assembly)) for each in value)


def _word(kind: str, written: str, in_assembly: bool) -> str:
    known, key = _MNEMONICS if in_assembly else _KEYWORDS, "".join(written.upper().split())
    if key not in known:
        what = "the name of an instruction, such as djnz" if in_assembly else "a keyword"
        close = suggestion(key, known, known.__getitem__)
        raise RunHereError(f'{kind} has "{written[:40]}", which is not {what}{close}')
    return known[key]


def _locked(lesson: LessonCheck, spans: list[range], in_assembly: bool) -> Iterator[Rule]:
    """The lines are the starter's, or the solution's if the starter is wrong on purpose."""
    if not (source := lesson.own or lesson.solution):
        if lesson.refused:
            raise RunHereError("this listing is wrong on purpose, so locked needs a solution")
        return
    lines = {number: it for number, it in essences(source.build.loadable).items() if it}
    for span in spans:
        if not any(number in span for number in lines):
            raise RunHereError(f"locked has {_written(span)}, but the program has nothing there")
    chosen = tuple(each for each in lines.items() if any(each[0] in span for span in spans))
    yield Rule("locked", ", ".join(map(_written, spans)), chosen, in_assembly)


def _written(span: range) -> str:
    return f"{span[0]}–{span[-1]}" if len(span) > 1 else str(span[0])
