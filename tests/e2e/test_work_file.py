"""Save my work, Hand in and Restore my work. Few of these start Python."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from runhere.cli import main
from runhere.course.pages.work import MOST_WORK_MIB
from runhere.languages.bundles import texts_in
from runhere.player.document.links import link_in
from support.access import audit
from support.ahead import NO_PYTHON
from support.host import serve
from support.learner import button, python_is_ready

STORED = Path(__file__).parents[1] / "stored"
SAMPLE = json.loads((STORED / "work-v1.json").read_text(encoding="utf-8"))
HAND_IN = STORED / "work-v1-hand-in.json"
(DRAFT,) = SAMPLE["drafts"]
COUNT_REQUESTS = "window.requests = 0; navigator.storage.persist = async () => requests++"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The same course at two addresses, of which one begins with the other; and one in assembly."""
    folder = tmp_path_factory.mktemp("two")
    assert main(["site", str(STORED / "course-v2"), "-o", str(folder / "book")]) == 0
    assert main(["site", str(STORED / "course-v2-assembly"), "-o", str(folder / "asm")]) == 0
    (folder / "book-2").symlink_to(folder / "book")
    with serve(folder) as host:
        yield host.url


def contents(page):
    return page.get_by_role("banner").get_by_role("group", name="Your work")


@pytest.fixture
def restore(tmp_path):
    """Chooses a file with this content, by the keyboard, and gives the message about it."""

    def choose(group, content, name="work.json"):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / name).write_bytes(data)
        with group.page.expect_file_chooser() as chooser:
            button(group, "Restore my work").press("Enter")
        chooser.value.set_files(tmp_path / name)
        expect(group.get_by_role("status")).to_contain_text("restored")
        return group.get_by_role("status")

    return choose


def storage(page):
    return page.evaluate("({ ...localStorage })")


def test_the_stored_file_restores_into_an_open_editor_and_keeps_what_was_there(page, site, restore):
    page.add_init_script(COUNT_REQUESTS)
    page.goto(site + "book/sums/mend/")
    python_is_ready(page)
    assert page.evaluate("requests") == 0
    page.locator("#editor").fill("10 REM mine")
    page.wait_for_function("JSON.stringify(localStorage).includes('mine')")
    assert page.evaluate("requests") == 1
    group = contents(page)
    expect(restore(group, SAMPLE)).to_contain_text("now in its Earlier versions")
    expect(page.locator("#editor")).to_have_value(DRAFT["text"])
    expect(page.get_by_role("banner").get_by_role("img", name="Completed")).to_have_count(1)
    audit(page)
    page.keyboard.press("Escape")
    button(page, "Earlier versions").click()
    expect(page.locator("#versions li")).to_have_count(1)
    expect(page.locator("#versions li")).to_contain_text("10 REM mine")


def test_work_is_saved_and_restored_at_another_address(page, site, restore):
    page.add_init_script(NO_PYTHON)
    page.goto(site + "book/sums/mend/")
    group = contents(page)
    button(group, "Save my work").click()
    expect(group.get_by_role("status")).to_contain_text("nothing to save")
    others = {"runhere:done:1:/book-2/welcome/": "1", "runhere:done:1:/book/more/welcome/": "1"}
    page.evaluate("items => Object.assign(localStorage, items)", others)
    page.locator("#editor").fill(text := '10 PRINT "<b>£ 😀</b>"')
    with page.expect_download() as download:
        button(group, "Save my work").press("Enter")
    assert download.value.suggested_filename == "a-stored-course-work.json"
    saved = json.loads(download.value.path().read_bytes())
    assert saved == SAMPLE | {
        "saved": saved["saved"],
        "ticks": [],
        "drafts": [DRAFT | {"text": text}],
    }

    page.goto(site + "book-2/")
    more = {"ticks": ["sums/six", "gone"], "colour": "A field that it does not know"}
    status = restore(page.locator("main .work"), saved | more)
    expect(status).to_contain_text("Drafts: 1. Ticks: 1. Left out")
    page.goto(site + "book-2/sums/mend/")
    expect(page.locator("#editor")).to_have_value(text)


def test_a_file_that_is_refused_changes_nothing(page, site, restore):
    page.add_init_script(NO_PYTHON)
    page.goto(site + "book/welcome/")
    group = contents(page)
    restore(group, SAMPLE | {"drafts": [DRAFT | {"text": "10 REM mine"}], "ticks": []})
    before = storage(page)
    refused = [
        (b"10 PRINT 1", "not a file that Save my work made"),
        ([SAMPLE], "not a file that Save my work made"),
        (json.dumps(SAMPLE).encode()[:-9], "damaged"),
        (SAMPLE | {"drafts": [DRAFT, None]}, "damaged"),
        (SAMPLE | {"drafts": [DRAFT | {"program": "../" + DRAFT["program"]}]}, "damaged"),
        (SAMPLE | {"version": 2}, "later version"),
        (SAMPLE | {"drafts": [DRAFT | {"version": "asm3"}]}, "later version"),
        (SAMPLE | {"drafts": [], "ticks": ["__proto__"]}, "another course"),
        (SAMPLE | {"course": "Another title"}, "another course"),  # the question is dismissed
        (SAMPLE | {"drafts": [DRAFT | {"text": "x" * 6_000_000}]}, "no room"),
        (bytes(MOST_WORK_MIB * 2**20 + 1), "larger than 16 MiB"),
    ]
    for number, (content, why) in enumerate(refused):
        status = restore(group, content, name := f"&lt;{number}.json")
        expect(status).to_contain_text(f"{name} was not restored")
        expect(status).to_contain_text(why)
        assert storage(page) == before
    page.once("dialog", lambda question: question.accept())
    expect(restore(group, SAMPLE | {"course": "Its old title"})).to_contain_text("Ticks: 1")


def test_hand_in_says_what_has_work_and_saves_what_is_being_typed(page, site):
    page.add_init_script(NO_PYTHON)
    page.goto(site + "book/sums/mend/")
    dialog, name = page.get_by_role("dialog", name="Hand in"), page.get_by_label("Your name")
    draft = json.dumps({"version": 1, "text": "10 REM old"})
    for program, state in {
        "mend.tap#12345678:ff73a16e": "changes to a link or an opened file do not count",
        "opened/mend.tap:ff73a16e": "changes to a link or an opened file do not count",
        "mend.bas:00000000": "Has work, from before the exercise changed",
    }.items():
        items = {f"runhere:draft:/book/sums/mend/{program}": draft}
        page.evaluate(
            "items => { localStorage.clear(); Object.assign(localStorage, items) }", items
        )
        button(contents(page), "Hand in").click()
        expect(dialog.get_by_role("listitem").first).to_contain_text(state)
        page.keyboard.press("Escape")
    page.evaluate("localStorage.clear(); localStorage['runhere:done:1:/book/sums/six/'] = 1")

    page.locator("#editor").fill(DRAFT["text"])
    button(page.locator("#exercise"), "Hand in").click()
    expect(dialog.get_by_role("listitem")).to_have_text(["mend Has work", "typo No work"])
    for typed, fault in (" ", "Type your name"), ("李" * 101, "100 characters"):
        name.fill(typed)
        name.press("Enter")
        expect(dialog.get_by_role("status")).to_contain_text(fault)
    audit(page)
    for typed, file in {
        "李" * 100: "李" * 66 + ".json",
        "../O'Neil: <b>": "O-Neil-b-a-stored-course-work.json",
        " Zoe\u0308  李": "Zoë-李-a-stored-course-work.json",
    }.items():
        name.fill(typed)
        with page.expect_download() as download:
            name.press("Enter")
        expect(dialog.get_by_role("status")).to_contain_text(f"Find {file} in")
    saved = json.loads(download.value.path().read_bytes())
    assert saved == json.loads(HAND_IN.read_bytes()) | {"saved": saved["saved"]}


def test_hand_in_opens_beside_a_share_link_before_python_is_there(page, site):
    page.add_init_script(NO_PYTHON)
    page.goto(site + "book/sums/mend/" + (STORED / "link-v1.txt").read_text().strip())
    button(contents(page), "Hand in").click()
    items = page.get_by_role("dialog", name="Hand in").get_by_role("listitem")
    expect(items).to_have_text(["mend No work", "typo No work"])


def test_hand_in_has_every_file_and_typing_that_python_has_yet_to_store(page, site):
    page.goto(site + "asm/double/")
    python_is_ready(page)
    editor, files = page.locator("#editor"), page.locator("#files button")
    files.nth(1).click()
    expect(files.nth(1)).to_have_attribute("aria-pressed", "true")
    editor.fill("; in the included file\n")
    page.wait_for_function("JSON.stringify(localStorage).includes('in the included file')")
    files.first.click()
    expect(files.first).to_have_attribute("aria-pressed", "true")
    page.evaluate("() => { Worker.prototype.postMessage = () => {} }")
    editor.fill("; in the main file\n")

    button(page.locator("#exercise"), "Hand in").click()
    items = page.get_by_role("dialog", name="Hand in").get_by_role("listitem")
    expect(items).to_have_text(["double Has work"])
    page.get_by_label("Your name").fill("A learner")
    with page.expect_download() as download:
        page.get_by_label("Your name").press("Enter")
    (draft,) = json.loads(download.value.path().read_bytes())["drafts"]
    texts = [*texts_in(draft["text"]).values()]
    assert (draft["version"], texts) == (
        "asm2",
        ["; in the main file\n", "; in the included file\n"],
    )


def test_a_hand_in_is_shown_and_is_restored_only_when_asked(page, site):
    page.add_init_script(NO_PYTHON)
    page.goto(site + "book/welcome/")
    dialog = page.get_by_role("dialog", name="Handed in by Zoë 李")
    contents(page).locator("input").set_input_files(HAND_IN)
    expect(dialog.get_by_role("listitem")).to_have_text(["mend Has work", "typo No work"])
    address = dialog.get_by_role("link").get_attribute("href")
    assert address.startswith(site + "book/sums/mend/index.html#")
    assert link_in(address) == (DRAFT["text"], ".bas")
    audit(page)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(contents(page).locator("input")).to_have_value("")
    assert storage(page) == {}
    contents(page).locator("input").set_input_files(HAND_IN)
    button(dialog, "This is my own work: restore it").click()
    expect(contents(page).get_by_role("status")).to_contain_text("Drafts: 1. Ticks: 1.")
