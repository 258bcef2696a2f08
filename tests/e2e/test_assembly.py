from playwright.sync_api import expect

from support.learner import button, edit, pixel, python_is_ready, run, state_is

RED, GREEN = [215, 0, 0], [0, 215, 0]


def border_is(page, colour):
    while pixel(page, -8, 0) != colour:
        page.wait_for_timeout(50)


def drop(page, folder):
    """Only Chromium's own protocol can drop a folder."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": data})


def test_a_learner_changes_a_line_stops_at_a_label_steps_back_and_shares(page, site):
    page.goto(site + "assembly/grid/index.html")
    run(page)
    border_is(page, RED)
    editor = edit(page)
    editor.fill(editor.input_value().replace("equ 2\n", "equ 4\n"))
    expect(button(page, "Renumber")).to_be_hidden()
    button(page, "Watch").click()
    page.get_by_role("textbox", name="Stop at").fill("line")
    button(page, "Run changes").click()
    expect(page.locator("#place")).to_have_text("Paused at line 29.")
    border_is(page, GREEN)
    button(page, "Step back").click()
    expect(page.locator("#listing [data-running]")).to_contain_text("call line")
    expect(page.locator("#registers")).to_contain_text("$58E7")

    button(page, "Share").click()
    expect(page.locator("#share-link")).not_to_have_value("")
    link = page.locator("#share-link").input_value()
    page.evaluate("localStorage.clear()")
    page.goto(site + "play.html" + link[link.index("#") :])
    button(page, "Run it here").click()
    expect(page.locator("#ending")).to_contain_text("returned to BASIC from line 26")
    border_is(page, GREEN)


def test_an_assembly_lesson_plays_before_python_comes(page, site):
    page.route("**/engine.bin", lambda _: None)
    page.goto(site + "assembly/winner/embed.html")
    run(page)
    expect(page.locator("#screen-text")).to_contain_text("X")
    expect(page.locator("#player")).to_have_attribute("data-python", "coming")


def test_a_basic_lesson_shows_its_machine_code_with_no_further_download(page, site):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(site + "three/index.html")
    run(page)
    python_is_ready(page)
    button(page, "Watch").click()
    button(page, "Step").click()
    state_is(page, "paused")
    fetched.clear()
    page.get_by_label("Machine code").check()
    expect(page.locator("#disassembly [data-running]")).to_contain_text("$1B3D")
    assert not [each for each in fetched if "/runtime/" in each]


def test_what_is_typed_outlasts_a_python_that_does_not_arrive(page, site):
    page.context.route("**/wheel.bin", lambda route: route.abort())
    page.goto(site + "assembly/winner/index.html")
    page.locator("#editor").press_sequentially("; mine\n")
    button(page, "Run it here").click()
    state_is(page, "error")
    page.context.unroute("**/wheel.bin")
    button(page, "Retry").click()
    state_is(page, "running")
    assert page.locator("#editor").input_value().startswith("; mine\n; Looks")


def test_assembly_can_be_started_from_nothing(page, site):
    page.goto(site + "play.html")
    button(page, "Start a program in assembly").click()
    button(page, "Run it here").click()
    expect(page.locator("#ending")).to_contain_text("returned to BASIC from line 3")


def test_a_folder_is_opened_and_its_files_are_edited_with_tab_and_enter(page, site, tmp_path):
    (tmp_path / "p/lib").mkdir(parents=True)
    (tmp_path / "p/game.asm").write_text(' org 32768\n include "lib/x.asm"\n ret\n')
    (tmp_path / "p/lib/x.asm").write_text("go:  ld bc,7")
    page.goto(site + "play.html")
    (tmp_path / "empty").mkdir()
    drop(page, tmp_path / "empty")
    expect(page.locator("#fault")).to_have_text("empty: there are no programs here")
    page.locator("#folder-picker").set_input_files(tmp_path / "p")
    expect(page.locator("#ending")).to_contain_text("BC held 7")
    button(page, "Edit").click()
    button(page, "lib/x.asm").click()
    editor = page.locator("#editor")
    expect(editor).to_have_value("go:  ld bc,7")
    page.keyboard.press("End")
    page.keyboard.type("\ninc bc")
    page.keyboard.press("Tab")
    page.keyboard.type("; one more")
    expect(editor).to_have_value("go:  ld bc,7\n     inc bc\t; one more")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(button(page, "Run changes")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#ending")).to_contain_text("BC held 8")
