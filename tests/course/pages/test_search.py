import json

from runhere.course.pages.search import INDEX_PATH


def index(site):
    return {folder: (title, parts) for folder, title, parts in json.loads(site[INDEX_PATH])}


def test_the_index_holds_each_heading_s_prose_and_listings_as_plain_text(built):
    prose = (
        "# Čas\nA <b>tag</b> &\n*more*[^1].\n\n中文\n换行\n## Loop\n"
        '```basic\n10 IF a<b THEN GO SUB 5\n20 PRINT "\\a"\n```\n[^1]: Note.'
    )
    title, parts = index(built({"a b.md": prose}))["a%20b/"]
    assert title == "Čas"
    assert parts == [
        ["", "", "A <b>tag</b> & more.\n中文换行"],
        ["to-loop", "Loop", '10 IF a<b THEN GO SUB 5\n20 PRINT "\\a"\nNote.'],
    ]


def test_a_lesson_s_listing_is_indexed_once(built):
    files = {"a.bas": "10 DIM b(9)\n20 STOP", "a.md": "::: listing a.bas 20\n:::"}
    parts = index(built(files))["a/"][1]
    assert parts == [["", "", "20 STOP"], ["ide", "Listing", "10 DIM b(9)"]]


def test_solutions_hints_answers_comments_and_drafts_are_not_indexed(built):
    prose = (
        "<!-- secret -->\n::: question Why?\nsecret\n:::\n"
        ":::: details The answer\n::: details secret\nsecret\n:::\n## secret\n::::\nAfter."
    )
    settings = 'solution = "b.bas"\nhints = ["secret"]\n[[try]]\nname = "t"\nexpect = ["secret"]'
    files = {"a.md": prose, "a.toml": settings, "a.bas": "10 PRINT 1"}
    site = built(files | {"b.bas": '10 PRINT "secret"', "c.md": "---\ndraft: true\n---\nsecret"})
    assert b"secret" not in site[INDEX_PATH]
    assert index(site)["a/"][1][0] == ["", "", "Why?\nThe answer\nAfter."]


def test_editing_a_page_changes_only_that_page_and_the_index(built):
    before = built({"a.md": "# A\nOne.", "b.md": "", "c.md": ""})
    after = built({"a.md": "# A\n## New\nTwo."})
    assert {path for path in after if after[path] != before.get(path)} == {
        "a/index.html",
        INDEX_PATH,
    }
