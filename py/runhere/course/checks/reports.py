"""What a check found: for a person, as JSON, and as JUnit's XML."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from runhere.console import as_text, print_message
from runhere.errors import RunHereError, counted


@dataclass
class TryReport:
    name: str
    faults: list[str]
    screen: str
    failure: str  # all of that as it is told, or nothing


@dataclass
class LessonReport:
    name: str
    errors: list[str]
    warnings: list[str]
    tries: list[TryReport] = field(default_factory=list)
    remark: str = "no tries"  # what holds beside its tries

    @property
    def passed(self) -> bool:
        return not (self.errors or any(attempt.failure for attempt in self.tries))


@dataclass
class CheckReport:
    errors: list[str]  # of the course and its sections
    warnings: list[str] = field(default_factory=list)
    lessons: list[LessonReport] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.errors and all(lesson.passed for lesson in self.lessons)

    def raise_errors(self) -> None:
        """Tell the warnings, and raise the errors. Each once: several lessons may share a file."""
        warnings, errors = list(self.warnings), list(self.errors)
        for lesson in self.lessons:
            warnings += lesson.warnings
            errors += [*lesson.errors, *filter(None, (each.failure for each in lesson.tries))]
        print_message(*dict.fromkeys(warnings))
        if errors:
            raise RunHereError("\n".join(dict.fromkeys(errors)))

    def rows(self) -> Iterator[str]:
        """Once all has passed."""
        for lesson in self.lessons:
            for name in filter(None, [*(each.name for each in lesson.tries), lesson.remark]):
                yield f"ok  {lesson.name}: {name}".replace("\n", " ")
        tries = counted(sum(len(lesson.tries) for lesson in self.lessons), "try", "tries")
        yield f"Checked {counted(len(self.lessons), 'lesson')} and {tries}."

    def json(self) -> str:
        lessons = [
            {"name": lesson.name, "passed": lesson.passed}
            | {"errors": lesson.errors, "warnings": lesson.warnings}
            | {"tries": [_try_json(each) for each in lesson.tries]}
            for lesson in self.lessons
        ]
        whole = {"passed": self.passed, "errors": self.errors, "warnings": self.warnings}
        return json.dumps(whole | {"lessons": lessons}, indent=2)

    def junit(self) -> bytes:
        """A suite for each lesson, with a case for its files and one for each try."""
        root = ElementTree.Element("testsuites", name="runhere check")
        for lesson in [LessonReport("course", self.errors, self.warnings), *self.lessons]:
            suite = ElementTree.SubElement(root, "testsuite", name=as_text(lesson.name))
            own = "its files"
            while any(attempt.name == own for attempt in lesson.tries):
                own = f"({own})"
            _add_case(suite, own, lesson.errors, "\n".join(lesson.errors))
            for attempt in lesson.tries:
                _add_case(suite, attempt.name, attempt.faults, attempt.failure)
        for group in (root, *root):
            group.set("tests", str(len(group.findall(".//testcase"))))
            group.set("failures", str(len(group.findall(".//failure"))))
        ElementTree.indent(root)
        xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
        return xml


def _try_json(attempt: TryReport) -> dict[str, object]:
    told = {"faults": attempt.faults, "screen": attempt.screen.split("\n")}
    return {"name": attempt.name, "passed": not attempt.faults} | told


def _add_case(suite: ElementTree.Element, name: str, faults: list[str], failure: str) -> None:
    case = ElementTree.SubElement(
        suite, "testcase", classname=suite.attrib["name"], name=as_text(name)
    )
    if faults:
        message = as_text(faults[0].partition("\n")[0])
        ElementTree.SubElement(case, "failure", message=message).text = as_text(failure)
