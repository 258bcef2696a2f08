"""A class's marks as a CSV file that a spreadsheet opens as it was meant."""

import csv
import re
from collections import Counter
from io import StringIO

from runhere.teaching.marks import ClassMarks

# A spreadsheet would run a formula, and would turn 007, 3-4 or 1e5 into another number or a date.
_NOT_TEXT = re.compile(r"[=+\-@＝＋－＠]|(?![1-9][0-9]{0,10}$)[0-9.][0-9 .,/:%eE+-]*$")


def sheet(marks: ClassMarks) -> str:
    """A header, and then each learner's name, scores and mean."""
    titles = Counter(lesson.title for lesson in marks.exercises)
    headings = [each.name if titles[each.title] > 1 else each.title for each in marks.exercises]
    out = StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["Name", *map(_as_text, headings), "Mean"])
    for row in marks.rows:
        mean = round(row.mean, 1)
        scores = [*(mark.score for mark in row.marks.values()), mean if mean % 1 else int(mean)]
        writer.writerow([_as_text(row.submission.learner), *scores])
    return out.getvalue()


def _as_text(cell: str) -> str:
    cell = " ".join(cell.split())
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell
