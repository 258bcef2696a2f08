"""A package in an LMS. Only the first test starts Python: the rest store what it would."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from runhere.course.building import contents
from runhere.course.pages import site_files
from runhere.course.pages.starter import starter_of
from runhere.course.publish import scorm
from runhere.player.document.keys import checksum
from support import exercises
from support.ahead import NO_PYTHON
from support.exercises import SOLUTION, STARTER
from support.host import serve
from support.learner import HURRY, button
from support.lms import Session, install, log_in, moodle_path

COURSE = exercises.course()
LESSONS = {lesson.name: lesson for lesson in COURSE.lessons}
GROWN = exercises.course_of(
    *exercises.course(refused="10 PRINT AT\n").lessons, exercises.lesson("added", STARTER)
)
TOO_LONG = "".join(f"{line} REM {line}\n" for line in range(1, 999))
ROOT = "/package/course/"
SAMPLE = Path(__file__).parents[1] / "stored/suspend-data-v1.txt"


@pytest.fixture(scope="module")
def lms(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lms")
    install(folder, scorm.package(COURSE, dict(contents(COURSE))))
    for name, course in {
        "changed": exercises.course(refused="10 PRINT AT\n"),
        "plain": exercises.course_of(LESSONS["plain"]),
        moodle_path(7, 9): COURSE,
        moodle_path(7, 10): replace(GROWN, title="Renamed"),
        moodle_path(8, 1): COURSE,
        "grown": GROWN,
        "retitled": replace(COURSE, title="Another course"),
    }.items():
        install(folder, scorm.package(course, dict(site_files(course, "hash"))), name)
    with serve(folder) as host:
        yield host.url


@pytest.fixture
def computer(new_context):
    """Gives a page in a browser of its own, with storage of its own."""
    errors = []

    def another():
        context = new_context()
        context.add_init_script(HURRY + NO_PYTHON)
        context.on("weberror", lambda error: errors.append(error.error))
        return context.new_page()

    yield another
    assert not errors


def draft_key(name, root=ROOT):
    return f"runhere:draft:{root}{name}/{starter_of(LESSONS[name]).program}"


def store(page, key, value):
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, value])


def write(page, name, text, root=ROOT):
    store(page, draft_key(name, root), json.dumps({"version": 1, "text": text}))


def tick(page, *names, root=ROOT):
    for name in names:
        store(page, f"runhere:done:1:{root}{name}/", "1")


def stored(page, kind):
    items = page.evaluate("({ ...localStorage })")
    return {key: value for key, value in items.items() if key.startswith(f"runhere:{kind}:")}


def drafts(page, root="/"):
    """By lesson, for the keys under that path."""
    found = ((key, value) for key, value in stored(page, "draft").items() if f":{root}" in key)
    return {key.split("/")[-2]: json.loads(value)["text"] for key, value in found}


def test_an_exercise_is_scored_and_is_taken_up_on_another_computer(page, computer, lms):
    session = Session(page, lms, cmi={"core": {"lesson_location": "refused/index.html"}})
    assert session.committed()["core"]["lesson_status"] == "incomplete"
    session.course.locator("#editor").fill(SOLUTION)
    button(session.course, "Check my program").click()
    session.committed("cmi.core.score.raw === '25'")
    session.course.locator("a[rel=next]").click()
    session.committed("cmi.core.lesson_location === 'untried/index.html'")
    cmi = session.leave()
    assert (cmi["core"]["exit"], cmi["core"]["lesson_status"]) == ("suspend", "incomplete")
    assert cmi["core"]["session_time"] > "00:00:00"

    later = Session(other := computer(), lms, cmi=cmi)
    expect(later.course.locator("h1")).to_have_text("untried")
    assert list(stored(other, "done")) == [f"runhere:done:1:{ROOT}refused/"]
    later.course.locator("a[rel=prev]").click()
    expect(later.course.locator("#editor")).to_have_value(SOLUTION)
    expect(later.notices).to_be_empty()


def test_completion_and_the_score_never_fall(computer, lms):
    session = Session(page := computer(), lms)
    tick(page, "twice", "hintless", "refused", "untried")
    full = session.committed("cmi.core.score.raw === '100'")
    assert full["core"]["lesson_status"] == "incomplete"
    tick(page, "plain")
    session.committed("cmi.core.lesson_status === 'completed'")
    page.evaluate("keys => keys.forEach(key => delete localStorage[key])", [*stored(page, "done")])
    cmi = session.leave()
    assert len(json.loads(cmi["suspend_data"])["done"]) == 5 * scorm.CODE

    session = Session(page := computer(), lms, cmi=cmi | {"suspend_data": '{"version":1,"do'})
    expect(session.notices).to_contain_text("could not be read")
    tick(page, "twice")
    core = session.leave()["core"]
    assert (core["score"]["raw"], core["lesson_status"]) == ("100", "completed")


def test_a_course_with_no_exercises_is_completed_and_has_no_score(computer, lms):
    session = Session(page := computer(), lms, name="plain")
    tick(page, "plain", root="/plain/course/")
    core = session.leave()["core"]
    assert (core["score"]["raw"], core["lesson_status"]) == ("", "completed")


def test_learners_who_share_a_browser_neither_see_nor_lose_each_others_work(computer, lms):
    first = Session(page := computer(), lms, "ada")
    write(page, "twice", TOO_LONG)
    tick(page, "twice")
    first.committed("cmi.core.score.raw === '25'")
    second = Session(tab := page.context.new_page(), lms, "bob: b")
    expect(first.notices).to_contain_text("Someone else")
    assert (drafts(tab), stored(tab, "done")) == ({}, {})
    write(tab, "hintless", SOLUTION)
    assert second.leave()["core"]["score"]["raw"] == ""
    cmi = first.leave()
    assert "n*2" not in cmi["suspend_data"]
    Session(page, lms, "ada", cmi)
    assert drafts(page) == {"twice": TOO_LONG}


def test_the_latest_work_that_fits_is_kept_and_the_rest_is_named(computer, lms):
    session = Session(page := computer(), lms)
    texts = {name: f"{STARTER}30 REM {name} {'£' * 400}\n" for name in ("twice", "hintless")}
    for name, text in texts.items():
        write(page, name, text)
        session.committed(f"cmi.suspend_data.includes('{name}')")
    expect(session.notices).to_contain_text("only in this browser: twice.")
    cmi = session.leave()
    assert cmi["suspend_data"].isascii()
    assert "INPUT" not in cmi["suspend_data"]
    Session(other := computer(), lms, cmi=cmi)
    assert drafts(other) == {"hintless": texts["hintless"]}
    Session(page, lms, cmi=cmi)
    assert drafts(page) == texts


def test_later_work_from_elsewhere_replaces_a_draft_which_is_kept(computer, lms):
    session = Session(home := computer(), lms)
    write(home, "twice", "10 REM £ at home")
    write(home, "hintless", SOLUTION)
    session = Session(school := computer(), lms, cmi=session.leave())
    write(school, "twice", "10 REM at school")
    school.evaluate("key => localStorage.removeItem(key)", draft_key("hintless"))
    Session(home, lms, cmi=session.leave())
    assert drafts(home) == {"twice": "10 REM at school"}
    kept = stored(home, "earlier")
    assert set(kept.values()) == {"10 REM £ at home", SOLUTION}
    assert all(f":{checksum(text)}:{ROOT}" in key for key, text in kept.items())


def test_work_outlasts_a_platform_that_clears_storage(computer, lms):
    session = Session(page := computer(), lms)
    write(page, "twice", SOLUTION)
    session.committed("cmi.suspend_data.includes('n*2')")
    page.evaluate("localStorage.clear()")
    page.wait_for_function("key => localStorage[key]", arg=draft_key("twice"))
    assert "n*2" in session.leave()["suspend_data"]


def test_a_version_1_record_and_what_is_left_of_it_when_a_lesson_has_changed(computer, lms):
    cmi = {"core": {}, "suspend_data": SAMPLE.read_text().strip()}
    Session(page := computer(), lms, cmi=cmi)
    assert drafts(page) == {"refused": '10 INPUT n\n20 PRINT "£ stored ▛"\n'}
    assert list(stored(page, "done")) == [f"runhere:done:1:{ROOT}twice/"]
    session = Session(page := computer(), lms, cmi=cmi, name="changed")
    expect(session.notices).to_contain_text("since you worked on them: Refused.")
    assert (drafts(page), [*stored(page, "earlier").values()]) == ({}, ['20 PRINT "£ stored ▛"\n'])


def test_a_later_releases_record_is_left_alone_and_no_place_leads_out_of_the_course(computer, lms):
    cmi = {"core": {"lesson_location": "../../index.html"}, "suspend_data": '{"version":2}'}
    cmi = Session(computer(), lms, cmi=cmi).leave()
    assert (cmi["suspend_data"], cmi["core"]["lesson_location"]) == ('{"version":2}', "index.html")


def test_the_platform_is_found_through_an_opener_and_its_failure_is_told(computer, lms):
    session = Session(page := computer(), lms, name="")
    with page.expect_popup() as popup:
        page.evaluate("frames[0].open('package/index.html') && null")
    session.committed("cmi.core.lesson_status === 'incomplete'")
    page.evaluate("void (API.LMSCommit = () => 'false')")
    tick(page, "twice")
    expect(popup.value.get_by_role("status")).to_contain_text("did not save")


def test_with_no_platform_or_no_storage_it_still_opens(computer, lms):
    (page := computer()).goto(lms + "package/index.html")
    expect(page.get_by_role("status")).to_contain_text("No learning platform")
    expect(page.frame_locator("#course").locator("h1")).to_be_visible()
    page.add_init_script("Object.defineProperty(self, 'localStorage', { get() { throw Error() } })")
    record = SAMPLE.read_text().strip()
    session = Session(page, lms, cmi={"core": {}, "suspend_data": record})
    expect(session.notices).to_contain_text("not allowed")
    assert session.leave()["suspend_data"] == record


def test_a_draft_that_grows_too_large_leaves_the_platforms_earlier_copy(computer, lms):
    session = Session(page := computer(), lms)
    write(page, "twice", SOLUTION)
    cmi = session.leave()
    log_in(page, lms)
    session = Session(page, lms, cmi=cmi)
    write(page, "twice", TOO_LONG)
    expect(session.notices).to_contain_text("choose Save my work")
    cmi = session.leave()
    Session(page, lms, cmi=cmi).leave()
    assert drafts(page) == {"twice": TOO_LONG}
    log_in(page, lms)
    Session(page, lms, cmi=cmi)
    assert drafts(page) == {"twice": SOLUTION}


def test_what_a_failed_commit_lost_is_sent_again_until_one_succeeds(computer, lms):
    session = Session(page := computer(), lms)
    page.evaluate("down = true")
    write(page, "twice", SOLUTION)
    tick(page, *LESSONS)
    expect(session.notices).to_contain_text("did not save")
    page.evaluate("down = false")
    cmi = session.committed("cmi.core.score.raw === '100'")
    assert (cmi["core"]["lesson_status"], "n*2" in cmi["suspend_data"]) == ("completed", True)
    expect(session.notices).to_be_empty()
    assert session.leave()["core"]["score"] == {"raw": "100", "min": "0", "max": "100"}


@pytest.mark.parametrize(
    ("first", "again", "other"),
    [(moodle_path(7, 9), moodle_path(7, 10), moodle_path(8, 1)), ("package", "grown", "retitled")],
    ids=["Moodle", "elsewhere"],
)
def test_work_follows_a_course_that_is_uploaded_again_and_no_other(
    computer, lms, first, again, other
):
    page = computer()
    for learner in ("ada", "bob"):
        session = Session(page, lms, learner, name=first)
        write(page, "twice", TOO_LONG + learner, f"/{first}/course/")
        session.leave()
    Session(page, lms, "bob", name=other).leave()
    assert drafts(page, f"/{other}/") == {}
    for learner in ("ada", "bob"):
        Session(page, lms, learner, name=again).leave()
        assert drafts(page, f"/{again}/") == {"twice": TOO_LONG + learner}
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if f"/{first}/" in key]


@pytest.mark.parametrize("sample", ["lms-keys-v1.json", "lms-course-v1.json"])
def test_the_stored_keys_of_an_earlier_upload_are_taken_over(computer, lms, sample):
    (page := computer()).goto(lms)
    items = json.loads(SAMPLE.with_name(sample).read_text())
    page.evaluate("items => Object.assign(localStorage, items)", items)
    Session(page, lms, "ada", name="plain").leave()
    assert items.items() <= page.evaluate("({ ...localStorage })").items()
    assert Session(page, lms, "ada").leave()["core"]["score"]["raw"] == "25"
    assert drafts(page, ROOT) == {"twice": "10 REM ada"}
    Session(page, lms, "bob")
    assert drafts(page) == {"twice": "10 REM bob"}


def test_of_two_uploads_drafts_the_later_counts_and_the_other_is_kept(computer, lms):
    (page := computer()).goto(lms)
    for revision in (2, 11):
        root = f"/{moodle_path(8, revision)}/course/"
        store(page, f"runhere-scorm:1:owner:{root}", "ada")
        write(page, "twice", f"10 REM {revision}", root)
    Session(page, lms, name=moodle_path(8, 1))
    assert (drafts(page), [*stored(page, "earlier").values()]) == (
        {"twice": "10 REM 11"},
        ["10 REM 2"],
    )


def test_only_this_courses_keys_are_put_aside(computer, lms):
    Session(page := computer(), lms, "ada").leave()
    others = [f"{ROOT}extra/", f"{ROOT}twice/extra/", "/package/course-2/"]
    for root in (ROOT, *others):
        tick(page, "twice", root=root)
    for root in others[:2]:
        store(page, f"runhere-scorm:1:owner:{root}", "ada")
    tick(page, "a-lesson-that-this-upload-lacks", root=ROOT)
    store(page, f"runhere:hints:1:{ROOT}twice/", "1")
    Session(page, lms, "bob")
    assert set(stored(page, "done")) == {f"runhere:done:1:{root}twice/" for root in others}
    assert stored(page, "hints") == {}


def test_a_file_of_work_is_restored_inside_the_package_and_reported(computer, lms):
    session = Session(computer(), lms)
    draft = {"program": starter_of(LESSONS["twice"]).program, "version": 1, "text": SOLUTION}
    work = {"format": "runhere-work", "version": 1, "course": COURSE.title, "ticks": ["twice"]}
    data = json.dumps(work | {"drafts": [draft | {"lesson": "twice"}]}).encode()
    picker = session.course.locator("main .work input")
    picker.set_input_files({"name": "work.json", "mimeType": "application/json", "buffer": data})
    assert "n*2" in session.committed("cmi.core.score.raw === '25'")["suspend_data"]


def test_any_text_comes_back_from_its_pieces(computer, modules):
    chance, rows = Random(12), ["", " ", "10 CLS", "20 CLS", '30 PRINT "\\▛😀"', "[0,1]"]
    texts = ["\n".join(chance.choices(rows, k=chance.randrange(9))) for _ in range(600)]
    (page := computer()).goto(modules + "styles/icon.svg")
    there_and_back = """async (pairs) => {
        const { fromPieces, toAscii, toPieces } = await import("/course/scorm/work.js");
        return pairs.map(([text, starter]) =>
            fromPieces(JSON.parse(toAscii(toPieces(text, starter))), starter));
    }"""
    pairs = [list(pair) for pair in zip(texts[:300], texts[300:], strict=True)]
    assert page.evaluate(there_and_back, pairs) == texts[:300]


def test_keys_scroll_a_lesson_past_its_picture_and_ones_own_file_has_a_way_back(page, lms):
    session = Session(page, lms, cmi={"core": {"lesson_location": "plain/index.html"}})
    course, body = session.course, session.course.locator("body")
    course.locator("main").evaluate("(main) => (main.style.paddingBottom = '5000px')")
    button(course, "Run it here").click()
    body.evaluate("() => scrollTo(0, 2000)")
    expect(course.locator("#screen")).not_to_be_in_viewport()
    page.wait_for_timeout(300)
    page.keyboard.press("Space")
    body.evaluate(
        "async () => { while (scrollY <= 2000) await new Promise(requestAnimationFrame) }"
    )
    course.get_by_text("Open your own file").dispatch_event("click")
    course.get_by_role("link", name="the lessons").click()
    expect(course.locator("#contents")).to_be_visible()
