"""The ways in which a learner could lose work, or see one program while another runs."""

import re

from playwright.sync_api import expect

from support.learner import button, edit, open_file, paste, run, shows, state_is

MINE = '10 PRINT "mine"\n'


def stored(page, text):
    page.wait_for_function("text => JSON.stringify(localStorage).includes(text)", arg=text)


def bring_back(page, saying):
    button(page, "Earlier versions").click()
    page.locator("#versions li").filter(has_text=saying).get_by_role("button").first.click()


def test_an_idle_tab_follows_the_other_and_crossed_changes_are_both_kept(page, site):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(site + "three/")
    first, second = edit(page), edit(other)
    first.fill(MINE)
    expect(second).to_have_value(MINE)
    other.keyboard.type("20 CLS")
    expect(first).to_have_value(re.compile("(?=.*mine)(?=.*20 CLS)", re.S))
    other.close()

    unheard = """const key = Object.keys(localStorage).find((key) => key.includes(":draft:"));
        localStorage[key] = JSON.stringify({ version: 1, text: "5 REM unheard" })"""
    page.evaluate(unheard)
    first.press("x")
    bring_back(page, "5 REM unheard")
    expect(first).to_have_value("5 REM unheard")


def test_what_was_set_aside_or_opened_over_is_there_after_a_reload(page, site):
    page.goto(site + "three/")
    edit(page).fill(MINE)
    button(page, "Back to the lesson's program").click()
    expect(page.locator("#editor")).to_have_value(re.compile("THREE IN A ROW"))
    page.locator("#editor").fill("10 REM second\n")
    open_file(page, '10 PRINT "a file"', "notes.txt")
    shows(page, "a file")
    page.reload()
    bring_back(page, "mine")
    expect(edit(page)).to_have_value(MINE)
    bring_back(page, "second")
    expect(page.locator("#editor")).to_have_value("10 REM second\n")
    page.locator("#editor").press("Control+z")
    expect(page.locator("#editor")).to_have_value(MINE)

    page.evaluate("""for (let size = 2 ** 22, n = 0; size; n++)
        try { localStorage["filler" + n] = "x".repeat(size) } catch { size >>= 1 }""")
    page.keyboard.type("20 REM no room for this")
    expect(page.locator("#unstored")).to_contain_text("storage is full")
    for width, height in ((1280, 800), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        page.locator("#editor").evaluate("editor => editor.scrollIntoView()")
        expect(page.locator("#unstored")).to_be_in_viewport(ratio=1)
        assert (
            page.locator("#unstored").bounding_box()["y"]
            < page.locator("#editor").bounding_box()["y"]
        )
    page.get_by_role("banner").get_by_text("Contents").click()
    with page.expect_download() as download:
        button(page, "Save my work").click()
    assert "no room for this" in download.value.path().read_text()
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_a_wrong_file_costs_nothing_that_was_typed_and_saved_on_the_spectrum(page, site):
    page.goto(site + "play.html")
    run(page)
    page.keyboard.type("print")
    expect(page.locator("#notice")).to_contain_text("PRINT is not spelled out")
    button(page, "Reset").click()
    expect(page.locator("#screen")).to_be_focused()
    page.keyboard.type('10p6*7\ns"a"\nx')
    shows(page, "0 OK")
    open_file(page, b"\x13\0\0", "wrong.tap")
    state_is(page, "error")
    expect(button(page, "Retry")).to_be_hidden()
    button(page, "Dismiss").click()
    button(page, "Reset").click()
    shows(page, "42")
    expect(button(page, "Download the saved tape")).to_be_visible()
    paste(page, '10 CLS\n20 PRINT "pasted"\n')
    shows(page, "pasted")
    page.reload()
    expect(page.locator("#listing")).to_contain_text("pasted")
    bring_back(page, "10 PRINT 6*7")
    expect(page.locator("#listing")).to_have_text("10 PRINT 6*7")


def test_a_link_is_copied_as_the_text_now_is_and_back_returns_to_the_draft(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(site + "three/")
    run(page)
    button(page, "Share").click()
    expect(page.locator("#share-link")).to_be_focused()
    editor = edit(page)
    editor.fill('10 PRINT "shared"')
    expect(page.locator("#notice")).to_contain_text("Out of date")
    for name in ("Copy these lines", "Copy link"):
        button(page, name).click()
        expect(button(page, name).locator("+ [role=status]")).to_have_text("Copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    editor.fill(MINE)
    page.goto(link)
    shows(page, "shared")
    editor.fill('10 PRINT "changed"')
    expect(page.locator("#editor-note")).to_contain_text("link, with your own changes")
    page.go_back()
    shows(page, "mine")
    editor.fill('10 PRINT "mine again"')
    stored(page, "mine again")
    page.go_forward()
    shows(page, "changed")
    button(page, "Back to your draft").click()
    shows(page, "mine again")
    expect(page).to_have_url(site + "three/")
