"""The messages for tries and exercises."""

TITLE = "Tries and exercises"
WORDS: dict[str, str] = {
    "try_this": "Try this",
    "try_it_runs": "It runs without an error",
    "mark_pass": "Pass",
    "mark_fail": "Fail: {why}.",
    "mark_no_program": "there is no program",
    "mark_refused": "row {row} has a mistake",
    "marks_total": "{passed} of {total} tries pass.",
    "marks_rules": "Rules kept: {kept} of {total}.",
    "marks_checking": "Checking…",
    "marks_out_of_date": "The marks are out of date. Run your changes to mark them again.",
    "marks_check_again": "These results are out of date: the program has changed.",
    "exercise_title": "Exercise",
    "check_program": "Check my program",
    "exercise_solved": "Well done: your program works.",
    "exercise_refused": "Your program cannot run yet. In row {row}: {why}",
    "rules_label": "Rules for your program",
    "tried_with": "With {values}:",
    "try_expected": "Expected",
    "try_happened": "What happened",
    "solutions_screen": "The solution's screen",
    "solutions_screen_label": "The screen after this try, as it should be",
    "your_screen": "Your screen",
    "your_screen_label": "Your program's screen after this try: {text}",
    "first_hint": "Show a hint",
    "next_hint": "Show the next hint",
    "hint_number": "Hint {number} of {total}",
    "solution_title": "The solution",
    "show_solution": "Show the solution",
    "solution_differs": "The solution drops your lines marked −, and has those marked +.",
    "solution_same": "Your program is the same as the solution.",
    "row_of_yours": "Yours:",
    "row_of_solution": "The solution's:",
    "rows_left_out": "And {count} more.",
    "take_solution": "Take the solution",
    "take_solution_note": "Your version is kept in Earlier versions.",
    "news_solution": "The listing is the solution. Any changes of yours are in Earlier versions.",
    "kept_solution": "before the solution was taken",
    "kept_lms": "when your work came back from the learning platform",
    "lms_absent": "No learning platform was found, so your progress is kept only in this browser.",
    "lms_refused": (
        "The learning platform did not answer, so nothing that you do here will be recorded. "
        "Close the course, and open it again from there."
    ),
    "lms_unsaved": "The learning platform did not save your progress. It is still in this browser.",
    "lms_unread": "The work that the learning platform had kept for you could not be read.",
    "lms_no_storage": (
        "This browser's storage is full or not allowed, so your progress cannot be recorded."
    ),
    "lms_other_learner": (
        "Someone else has opened this course in this browser. Your work is safe: "
        "open the course again to go on."
    ),
    "lms_no_room": (
        "The learning platform has no room for your latest changes to these lessons, so they are "
        "only in this browser: {lessons}. They may be gone when you next log in. "
        "To keep them in a file, choose Save my work, in Contents."
    ),
    "lms_lesson_changed": (
        "These lessons have changed since you worked on them: {lessons}. "
        "The lines that you wrote are in Earlier versions."
    ),
    "listing_diverged": (
        "The Spectrum now holds other lines than it began with, and these are the ones shown."
    ),
    "listing_watched": "Watch shows the program that is running, without your latest changes.",
    "listing_both_changed": (
        "Lines typed on the Spectrum since your changes are kept in Earlier versions."
    ),
    "report_of_earlier_run": "From the run before your latest changes:",
    "paste_too_big": "Nothing was pasted: a listing holds {most} characters at most.",
    "paste_replaced_all": "The paste replaced the whole listing.",
    "no_keyword_fits": "No keyword fits here.",
    "server_answered": "the server answered {status}",
    "not_fetched": "{name} could not be fetched: {why}",
}
