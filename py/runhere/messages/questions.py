"""The words of quizzes and predictions."""

TITLE = "Questions"
WORDS: dict[str, str] = {
    "quiz_choose_one": "Choose one answer.",
    "quiz_choose_several": "Choose every answer that is right.",
    "quiz_check": "Check my answer",
    "quiz_unchosen": "Choose an answer first.",
    "quiz_right": "That is right.",
    "quiz_wrong": "That is not right. Try again.",
    "quiz_partly": "That is right so far, but there is more to choose.",
    "choice_right": "A right answer",
    "choice_wrong": "A wrong answer",
    "predict_question": "What will this program print?",
    "predict_keys": "It is given these keys:",
    "predict_label": "Your prediction, with a line for each row of the screen",
    "predict_check": "Check my prediction",
    "predict_untyped": "Type your prediction first.",
    "predict_matches": "That is just what it prints.",
    "predict_differs": "That is not what it prints. Can you see why?",
    "predict_output": "It prints:",
    "answer_unstored": "The browser could not store this answer, so a reload will lose it.",
    "questions_left": "Questions left to complete this lesson: {count}.",
    "exercise_left": "To complete this lesson, solve its exercise.",
    "program_left": "To complete this lesson, run its program.",
    "match_left": "To complete this lesson, play a game to its end.",
    "questions_completed": "You have completed this lesson.",
    "clear_answers_question": (
        "Clear every tick in this course, and your answers to its questions? "
        "Your programs are kept."
    ),
    "work_answers": "Your answers to questions are included.",
}
