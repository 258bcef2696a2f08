from playwright.sync_api import expect

from support.learner import button, edit, python_is_ready, run

# Whether the middle of an element is in the window, with nothing of the page's in front of it
IS_SEEN = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const found = document.elementFromPoint(x + width / 2, y + height / 2);
  return Boolean(found) && (element.closest("#sheet") ?? element).contains(found);
}"""


def step_row_and_registers_are_seen(page, row):
    for each in "#steps", "#registers", f"{row} [data-running]":
        assert page.locator(each).evaluate(IS_SEEN), each


def test_a_cell_leads_to_its_row_which_stays_in_view_with_step_and_the_registers(page, site):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(site + "assembly/grid/index.html")
    run(page)
    python_is_ready(page)
    button(page, "Watch").click()
    page.get_by_role("textbox", name="Stop at").fill("cell if b == 2 && de == 32")
    button(page, "Reset").click()
    expect(page.locator("#registers")).to_contain_text("(2, ")
    expect(page.get_by_placeholder("Variable")).to_be_visible()
    button(page, "Cell").click()
    page.locator("#aim").click(position={"x": 1, "y": 1})
    expect(page.locator("#chosen")).to_contain_text("0 across and 0 down")
    page.get_by_label("Across").fill("8")
    page.get_by_label("Down").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#place")).to_contain_text("last changed the cell 8 across and 7 down")
    step_row_and_registers_are_seen(page, "#listing")

    for width, height in (390, 844), (1366, 650), (1280, 800):
        page.set_viewport_size({"width": width, "height": height})
        edit(page)
        before = page.locator("#place").text_content()
        button(page, "Step").click()
        expect(page.locator("#place")).not_to_have_text(before)
        step_row_and_registers_are_seen(page, "#layer")


def test_in_an_element_on_a_phone_the_screen_is_in_view_to_choose_a_cell(page, site, course_page):
    page.set_viewport_size({"width": 390, "height": 844})
    script = f'<script type="module" src="{site}runhere.js"></script>'
    page.goto(course_page(f"{script}<pre>10 PRINT 1: GO TO 10</pre><run-here></run-here>"))
    run(page)
    for name in "Edit", "Watch", "Cell":
        button(page, name).first.click()
    for each in "#aim", "#what-wrote":
        expect(page.locator(each)).to_be_in_viewport(ratio=0.99)
