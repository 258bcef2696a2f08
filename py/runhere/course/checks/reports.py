"""What a check found: for a person, as JSON, and as JUnit's XML."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from runhere.console import as_text, print_message
from runhere.diagnostics import Diagnostic, DiagnosticError, Diagnostics
from runhere.errors import counted


class TryReport(NamedTuple):
    """How one try ended. If it failed, `error` shows its screen beside what was expected."""

    name: str
    faults: list[str]
    screen: str
    error: Diagnostic | None


class LessonReport(NamedTuple):
    """What is wrong with a lesson's files, and how each of its tries ended."""

    name: str
    diagnostics: Diagnostics
    tries: Sequence[TryReport] = ()
    remark: str = "no tries"  # what else holds, such as how many tries a starter fails

    @property
    def passed(self) -> bool:
        return not (self.diagnostics.errors or any(attempt.error for attempt in self.tries))


class CheckReport(NamedTuple):
    """All that a check found."""

    sections: Diagnostics  # of the course itself and its sections
    lessons: Sequence[LessonReport] = ()

    @property
    def diagnostics(self) -> Diagnostics:
        """All of them, with the failed tries. One in a file that lessons share comes once."""
        found = Diagnostics()
        found.extend(self.sections)
        for lesson in self.lessons:
            found.extend(lesson.diagnostics)
            found.extend(attempt.error for attempt in lesson.tries if attempt.error)
        return found

    def raise_errors(self) -> None:
        """Print the warnings, and raise DiagnosticError if there are errors."""
        found = self.diagnostics
        print_message(*found.warnings)
        if found.errors:
            raise DiagnosticError(found.errors)

    def rows(self) -> Iterator[str]:
        """What is printed once all has passed."""
        for lesson in self.lessons:
            for name in filter(None, [*(each.name for each in lesson.tries), lesson.remark]):
                yield f"ok  {lesson.name}: {name}".replace("\n", " ")
        tries = counted(sum(len(lesson.tries) for lesson in self.lessons), "try", "tries")
        yield f"Checked {counted(len(self.lessons), 'lesson')} and {tries}."

    def json(self) -> str:
        """The object that `check --json` prints."""
        lessons = [
            {"name": lesson.name, "passed": lesson.passed}
            | _as_texts(lesson.diagnostics)
            | {"tries": [_try_json(each) for each in lesson.tries]}
            for lesson in self.lessons
        ]
        found = self.diagnostics
        whole = {"passed": not found.errors, **_as_texts(self.sections), "lessons": lessons}
        return json.dumps(whole | {"diagnostics": list(map(_diagnostic_json, found))}, indent=2)

    def junit(self) -> bytes:
        """A suite for each lesson, with a case for its files and one for each try."""
        root = ElementTree.Element("testsuites", name="runhere check")
        for lesson in [LessonReport("course", self.sections), *self.lessons]:
            suite = ElementTree.SubElement(root, "testsuite", name=as_text(lesson.name))
            own = "its files"
            while any(attempt.name == own for attempt in lesson.tries):
                own = f"({own})"
            errors = list(map(str, lesson.diagnostics.errors))
            _add_case(suite, own, errors, "\n".join(errors))
            for attempt in lesson.tries:
                _add_case(suite, attempt.name, attempt.faults, str(attempt.error))
        for group in (root, *root):
            group.set("tests", str(len(group.findall(".//testcase"))))
            group.set("failures", str(len(group.findall(".//failure"))))
        ElementTree.indent(root)
        xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
        return xml


def _as_texts(found: Diagnostics) -> dict[str, object]:
    return {"errors": list(map(str, found.errors)), "warnings": list(map(str, found.warnings))}


def _diagnostic_json(found: Diagnostic) -> dict[str, object]:
    place = {"file": found.file, "row": found.row or None, "column": found.column or None}
    return {"severity": found.severity, **place, "message": found.message}


def _try_json(attempt: TryReport) -> dict[str, object]:
    details = {"faults": attempt.faults, "screen": attempt.screen.split("\n")}
    return {"name": attempt.name, "passed": not attempt.faults, **details}


def _add_case(suite: ElementTree.Element, name: str, faults: list[str], failure: str) -> None:
    case = ElementTree.SubElement(
        suite, "testcase", classname=suite.attrib["name"], name=as_text(name)
    )
    if faults:
        message = as_text(faults[0].partition("\n")[0])
        ElementTree.SubElement(case, "failure", message=message).text = as_text(failure)
