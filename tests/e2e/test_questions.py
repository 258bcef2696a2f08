"""Answering questions, and what is remembered of that. Only one of these starts Python."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from runhere.course.building import contents
from runhere.course.publish import scorm
from runhere.course.reading.folder import Folder
from support.access import audit
from support.ahead import NO_PYTHON
from support.courses import checked_course
from support.host import serve
from support.learner import button, shows
from support.lms import Session, install, log_in

STORED = Path(__file__).parents[1] / "stored"
WORK = STORED / "work-v1-answers.json"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """An LMS with the package, whose site is also at `course/`."""
    folder = tmp_path_factory.mktemp("questions")
    course = checked_course(Folder(STORED / "course-v2-questions"))
    install(folder, scorm.package(course, dict(contents(course))))
    (folder / "course").symlink_to(folder / "package/course")
    with serve(folder) as served:
        yield served.url


def answer(place, *labels):
    """Chooses by the keyboard, and gives the verdict."""
    for label in labels:
        (choice := place.get_by_label(label, exact=True)).press("Space")
    choice.press("Enter")
    return choice.locator("xpath=ancestor::fieldset").get_by_role("status")


def predict(place, text):
    place.get_by_label("Your prediction").fill(text)
    button(place, "Check my prediction").click()
    return place.locator(".predict .verdict")


def ticks(page):
    return [
        key.split("/")[-2] for key in page.evaluate("Object.keys(localStorage)") if "done" in key
    ]


def test_prose_is_completed_by_its_questions_and_another_tab_follows(page, host):
    page.context.add_init_script(NO_PYTHON)
    other = page.context.new_page()
    for each in (other, page):
        each.goto(host + "course/loops/")
    other.get_by_label("Your prediction").fill("not yet checked")
    button(page, "Check my answer").first.click()
    expect(page.locator(".verdict").first).to_have_text("Choose an answer first.")
    expect(answer(page, "END")).to_contain_text("not right. Try again. END A wrong answer The Spec")
    expect(page.get_by_text("It adds the step")).to_be_hidden()
    expect(answer(page, "PRINT 1+2")).to_contain_text("more to choose")
    audit(page)
    expect(answer(page, "10 LET n=3 20 PRINT n")).to_contain_text("That is right.")
    expect(page.get_by_text("Quotes make it text")).to_be_visible()
    expect(other.get_by_label("END")).to_be_checked()
    expect(other.get_by_label("Your prediction")).to_have_value("not yet checked")
    expect(page.get_by_text("A comma moves")).to_be_hidden()
    expect(predict(page, " 1  1\n\n2 4\n3 9\n")).to_contain_text("just what it prints")
    expect(predict(page, "1 1 2 4 3 9")).to_contain_text("not what it prints")
    expect(page.locator(".to-do")).to_contain_text("left to complete this lesson: 1")
    page.locator("a[rel=next]").click()
    assert ticks(page) == []

    answer(other, "NEXT")
    expect(other.get_by_text("You have completed this lesson")).to_be_visible()
    answer(other, "END")
    assert ticks(other) == ["loops"]
    page.goto(host + "course/loops/")
    expect(page.get_by_label("Your prediction")).to_have_value("1 1 2 4 3 9")
    page.once("dialog", lambda question: question.accept())
    button(page, "Clear my ticks").click()
    expect(other.get_by_label("END")).not_to_be_checked()
    assert page.evaluate("localStorage.length") == 0


def test_a_program_and_its_questions_are_both_needed_and_a_prediction_runs(page, host):
    page.goto(host + "course/mend/embed.html?listing")
    page.locator("#editor").fill("10 PRINT 6*7")
    button(page, "Check my program").click()
    expect(page.locator("#player")).to_have_attribute("data-completed", "")
    page.goto(host + "course/hello/")
    answer(page, "No")
    expect(page.get_by_text("To complete this lesson, run its program")).to_be_visible()
    assert ticks(page) == []
    page.goto(host + "course/mend/")
    answer(page, "*")
    assert ticks(page) == ["mend"]
    page.goto(host + "course/loops/")
    predict(page, "9")
    shows(page, "3               9")


def test_stored_answers_are_shown_saved_and_restored(page, host):
    page.add_init_script(NO_PYTHON)
    page.goto(host + "course/")
    stored = json.loads((STORED / "answers-v1.json").read_text(encoding="utf-8"))
    page.evaluate("items => Object.assign(localStorage, items)", stored)
    page.reload()
    expect(page.get_by_label("Yes")).to_be_checked()
    with page.expect_download() as download:
        button(page.locator("main"), "Save my work").click()
    saved = json.loads(download.value.path().read_bytes())
    assert saved == json.loads(WORK.read_bytes()) | {"saved": saved["saved"]}
    button(page.locator("main"), "Hand in").click()
    expect(page.get_by_label("Your name")).to_have_value("Zoë 李")

    # Between them, the file and this browser have every answer right.
    page.goto(host + "package/course/loops/")
    answer(page, "END")
    answer(page, "PRINT 1+2", "10 LET n=3 20 PRINT n")
    page.locator(".work input").set_input_files(WORK)
    expect(page.get_by_text("You have completed this lesson")).to_be_visible()
    expect(page.get_by_label("Your prediction")).to_have_value("1 1\n2 4\n3 9 £")


def test_questions_are_scored_and_kept_by_an_lms_where_hand_in_also_works(page, host):
    page.context.add_init_script(NO_PYTHON)
    suspended = (STORED / "suspend-data-v1-answers.txt").read_text().strip()
    cmi = {"core": {"lesson_location": "hello/index.html"}, "suspend_data": suspended}
    session = Session(page, host, cmi=cmi)
    answer(session.course, "No")
    session.committed("cmi.core.score.raw === '33'")
    session.course.locator("a[rel=prev]").click()
    expect(session.course.get_by_label("NEXT")).to_be_checked()
    predict(session.course, "é" * 1000)
    expect(session.notices).to_contain_text("no room for your latest changes to these lessons")
    answer(session.course, "PRINT 1+2")
    session.committed("cmi.core.score.raw === '66'")
    cmi = session.leave()

    log_in(page, host)
    later = Session(page, host, cmi=cmi)
    expect(later.course.get_by_label("PRINT 1+2")).to_be_checked()
    button(later.course, "Hand in").click()
    later.course.get_by_label("Your name").fill("Ada")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert json.loads(download.value.path().read_bytes())["ticks"] == ["hello", "loops"]
    later.leave()
    another = Session(page, host, "bob", {"core": {"lesson_location": "loops/index.html"}})
    expect(another.course.locator(".to-do")).to_contain_text(": 3")
    button(another.course, "Hand in").click()
    expect(another.course.get_by_label("Your name")).to_be_focused()
    expect(another.course.get_by_label("Your name")).to_have_value("")
