"""A course's folder as a checked `Course`, with no site built."""

from runhere.course.checks import CourseCheck
from runhere.course.workers import Workers


def checked_course(folder, workers=None):
    """Prints the warnings, and raises one error with all that is wrong."""
    check = CourseCheck(folder, workers or Workers())
    check.report.raise_errors()
    return check.course()
