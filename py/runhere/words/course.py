"""A course's pages."""

TITLE = "A course's pages"
WORDS: dict[str, str] = {
    # Finding the way
    "site_label": "Site",
    "contents": "Contents",
    "all_of_section": "All {count}…",
    "own_file": "Open your own file",
    "play_title": "Run a Spectrum program",
    "trail_label": "Where this is in the course",
    "lesson_number": "Lesson {number} of {count}",
    "lessons_one": "1 lesson",
    "lessons_many": "{count} lessons",
    "exercise_label": "Exercise",
    "turn_label": "The pages before and after",
    "previous_page": "Previous",
    "next_page": "Next",
    # Ticks
    "completed": "Completed",
    "completed_count": "{count} completed",
    "lesson_completed": "I have completed this lesson",
    "exercise_completed": "You have completed this exercise.",
    "clear_ticks": "Clear my ticks",
    "clear_ticks_question": "Clear every tick in this course? Your programs are kept.",
    # Blocks
    "show_explanation": "Show the explanation",
    "no_changes": "No line changes.",
    "whole_listing": "The whole listing",
    "all_keywords": "Keywords on the Spectrum's keyboard",
    "new_keywords": "New keywords on the Spectrum's keyboard",
    "no_keywords": "There are no new keywords.",
    "screen_without_text": "The Spectrum's screen, with no text on it",
    "table": "Table",
    # The foot of the page
    "embed_title": "Put it in your page",
    "embed_label": "The iframe to copy",
    "embed_copy": "Copy the iframe",
    "download_file": "Download {file}",
    "pyodide_credit": "Python runs here on Pyodide ({credits}).",
    "credits": "credits",
}
