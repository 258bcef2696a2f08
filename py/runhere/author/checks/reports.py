"""What a check found: for a person, as JSON, and as JUnit's XML."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from runhere.author.checks.trials import Trial
from runhere.author.console import as_text, counted, tell
from runhere.author.course.entries import Entry
from runhere.author.course.folder import Folder
from runhere.errors import RunHereError


@dataclass
class Verdict:
    name: str
    faults: list[str]
    screen: str
    failure: str  # all of that as it is told, or nothing


@dataclass
class LessonReport:
    name: str
    errors: list[str]
    warnings: list[str]
    verdicts: list[Verdict]
    remark: str  # what holds beside its tries

    @property
    def passed(self) -> bool:
        return not (self.errors or any(verdict.failure for verdict in self.verdicts))


@dataclass
class Report:
    errors: list[str]  # of the course and its sections
    warnings: list[str] = field(default_factory=list)
    lessons: list[LessonReport] = field(default_factory=list)

    @classmethod
    def of(cls, folder: Folder, trials: dict[Entry, Trial]) -> Report:
        """A fault in course.toml counts whatever was chosen: it may change how all is read."""
        sections = dict.fromkeys([folder.top, *(each for each in folder.chosen if each.is_section)])
        return cls(
            [error for section in sections for error in section.errors],
            [warning for section in sections for warning in section.warnings],
            [_lesson(each, trials.get(each)) for each in folder.chosen if not each.is_section],
        )

    @property
    def passed(self) -> bool:
        return not self.errors and all(lesson.passed for lesson in self.lessons)

    def insist(self) -> None:
        """Tell the warnings, and raise the errors. Each once: several lessons may share a file."""
        warnings, errors = list(self.warnings), list(self.errors)
        for lesson in self.lessons:
            warnings += lesson.warnings
            errors += [*lesson.errors, *filter(None, (each.failure for each in lesson.verdicts))]
        tell(*dict.fromkeys(warnings))
        if errors:
            raise RunHereError("\n".join(dict.fromkeys(errors)))

    def rows(self) -> Iterator[str]:
        """Once all has passed."""
        for lesson in self.lessons:
            for name in filter(None, [*(each.name for each in lesson.verdicts), lesson.remark]):
                yield as_text(f"ok  {lesson.name}: {name}")
        tries = counted(sum(len(lesson.verdicts) for lesson in self.lessons), "try", "tries")
        yield f"Checked {counted(len(self.lessons), 'lesson')} and {tries}."

    def json(self) -> str:
        lessons = [
            {"name": lesson.name, "passed": lesson.passed}
            | {"errors": lesson.errors, "warnings": lesson.warnings}
            | {"tries": [_verdict_json(each) for each in lesson.verdicts]}
            for lesson in self.lessons
        ]
        whole = {"passed": self.passed, "errors": self.errors, "warnings": self.warnings}
        return json.dumps(whole | {"lessons": lessons}, indent=2)

    def junit(self) -> bytes:
        """A suite for each lesson, with a case for its files and one for each try."""
        root = ElementTree.Element("testsuites", name="runhere check")
        for lesson in [LessonReport("course", self.errors, self.warnings, [], ""), *self.lessons]:
            suite = ElementTree.SubElement(root, "testsuite", name=as_text(lesson.name))
            _add_case(suite, "its files", lesson.errors, "\n".join(lesson.errors))
            for verdict in lesson.verdicts:
                _add_case(suite, verdict.name, verdict.faults, verdict.failure)
        for group in (root, *root):
            group.set("tests", str(len(group.findall(".//testcase"))))
            group.set("failures", str(len(group.findall(".//failure"))))
        ElementTree.indent(root)
        xml: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
        return xml


def _lesson(entry: Entry, trial: Trial | None) -> LessonReport:
    verdicts, remark = [], "no tries"
    if trial and (trial.solution or not trial.mending):
        for index, played in trial.judged.items():
            faults, failure = (
                [each.message for each in played.faults],
                trial.failures.get(index, ""),
            )
            verdicts.append(Verdict(trial.tries[index].name, faults, played.screen.text, failure))
        remark *= not verdicts
    if trial and trial.mending:
        failed = sum(bool(each.faults) for each in trial.own.tries) if trial.own else 0
        of_all = f"{failed} of {counted(len(trial.tries), 'try', 'tries')}"
        remark = f"the starter fails {of_all}" if failed else "the starter is wrong, on purpose"
    return LessonReport(entry.name, entry.errors, entry.warnings, verdicts, remark)


def _verdict_json(verdict: Verdict) -> dict[str, object]:
    told = {"faults": verdict.faults, "screen": verdict.screen.split("\n")}
    return {"name": verdict.name, "passed": not verdict.faults} | told


def _add_case(suite: ElementTree.Element, name: str, faults: list[str], failure: str) -> None:
    case = ElementTree.SubElement(
        suite, "testcase", classname=suite.attrib["name"], name=as_text(name)
    )
    if faults:
        message = as_text(faults[0].partition("\n")[0])
        ElementTree.SubElement(case, "failure", message=message).text = as_text(failure)
