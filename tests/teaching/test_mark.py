"""`runhere mark`, from the files as a class really hands them in."""

import csv
import json
import os
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from runhere.player.document.links import listing_in
from runhere.teaching import exercises, marks
from support.listings import tape_of_listing

RIGHT, STARTER = "10 INPUT n\n20 PRINT n*2\n", "10 INPUT n\n20 PRINT n+2\n"
PUBLIC_ONLY = "10 INPUT n\n20 PRINT n*2+(n>9)\n"
SOURCE = "  org 32768\n  {}\n  ret\n"
COURSE = {
    "c/course.toml": 'version = 2\ntitle = "Sums"\nurl = "https://example.org/sums"',
    "c/about.md": "# About",
    "c/twice.bas": STARTER,
    "c/_twice.bas": RIGHT,
    "c/twice.toml": """title = "Twice"
solution = "_twice.bas"
forbids = ["FOR"]
[[try]]
name = "Three"
keys = "3{ENTER}"
expect = ["6"]
[[try]]
name = "Hidden"
private = true
vary = { n = [10, 12] }
keys = "{=n}{ENTER}"
compare = ["text"]
""",
    "c/z80/seven.asm": SOURCE.format("ld a,0"),
    "c/z80/_seven.asm": SOURCE.format("ld a,7"),
    "c/z80/seven.toml": 'solution = "_seven.asm"\n[[try]]\nname = "A"\nregisters = { a = 7 }',
}


def hand_in(learner, text=RIGHT, program="twice.tap:00000000", **more):
    drafts = [{"lesson": "twice", "program": program, "version": 1, "text": text}]
    work = {"format": "runhere-work", "version": 1, "course": "Sums", "learner": learner}
    return json.dumps(work | {"ticks": ["twice", "z80/seven"], "drafts": drafts} | more)


def zipped(files):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def mark(write, runhere):
    """Marks some files, and gives the sheet's rows by name. What was said is in `mark.said`."""

    def run(files, *options, work="w", course=None):
        write(COURSE | (course or {}) | {f"w/{name}": content for name, content in files.items()})
        status, _, run.said = runhere("mark", "c", work, "-o", "marks.csv", *options)
        assert status == 0, run.said
        with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
            run.header, *rows = csv.reader(file)
        return {name: [*map(float, scores)] for name, *scores in rows}

    return run


def test_an_answer_is_read_in_the_lessons_dialect(mark):
    course = {"c/z80/seven.toml": 'dialect = "sjasmplus"\n' + COURSE["c/z80/seven.toml"]}
    sums = {"a/seven.asm": "ld a,-1+8", "b/seven.asm": "ld a,1<<2+3"}  # the second is 7 to Pasmo
    rows = mark({name: SOURCE.format(row) for name, row in sums.items()}, course=course)
    assert max(rows["a"]) > max(rows["b"]) == 0


def test_the_sheet_has_each_score_and_the_mean_and_trusts_no_tick(mark):
    rows = mark(
        {
            "1.json": hand_in("Zoë"),
            "2.json": hand_in("Ann", PUBLIC_ONLY),
            "Bo/twice.bas": RIGHT + "30 FOR i=1 TO 1: NEXT i",
            "Bo/seven.asm": SOURCE.format("ld a,7"),
        }
    )
    assert mark.header == ["Name", "Twice", "seven", "Mean"]
    assert [*rows.items()] == [("Ann", [50, 0, 25]), ("Bo", [66, 100, 83]), ("Zoë", [100, 0, 50])]
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert "Ann: no work for z80/seven" in mark.said


def test_keeping_the_rules_earns_nothing_and_nor_does_the_starter(mark):
    rows = mark({"a/twice.bas": "10 REM", "b/twice.bas": STARTER.lower()})
    assert rows == {"a": [0, 0, 0], "b": [0, 0, 0]}
    assert "b: twice scores nothing: it is the starter, unchanged" in mark.said


@pytest.mark.parametrize(
    "files",
    [
        {"Ann/TWICE.BAS": RIGHT.replace("\n", "\r\n").encode("utf-16")},
        {"Ann/twice (1).bas": RIGHT},
        {"Ann/twice.bas.txt": RIGHT},
        {"Ann/twice.tap": tape_of_listing(RIGHT, "twice.bas")},
        {"Ann/twice.bas": RIGHT, "Ann/settings.json": "{}", "__MACOSX/Ann/._twice.bas": "x"},
        {"class/Ann/twice.bas": RIGHT},
        {"Ann.zip": zipped({"work/twice.bas": RIGHT, "twice.bas": RIGHT})},
        {"Ann_1234_assignsubmission_file_/twice.bas": RIGHT},
        {"Ann_1234_assignsubmission_file_twice.bas": RIGHT},
        {"Ann_1234_assignsubmission_file/mine.zip": zipped({"twice.bas": RIGHT})},
        {"Ann_LATE_1234_56789_twice-1.bas": RIGHT},
        {"Week 1_Ann_attempt_2027-01-15-12-00-00_twice.bas": RIGHT},
        {"Ann Other_1234_assignsubmission_file_/work.json": hand_in("Ann")},
        {"Ann/work.json.txt": hand_in("").encode("utf-16")},
        {"Ann.json": b"\xef\xbb\xbf" + hand_in(None).encode()},
    ],
    ids=lambda files: next(iter(files)),
)
@pytest.mark.parametrize("is_zip", [False, True])
def test_work_is_found_however_it_arrives(mark, files, is_zip):
    rows = mark({"all.zip": zipped(files)}, work="w/all.zip") if is_zip else mark(files)
    assert rows == {"Ann": [100, 0, 50]}


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"Bo.json": hand_in("Bo")[:-40]}, "damaged or cut off"),
        ({"Bo.json": "[1]"}, "not a file that Save my work made"),
        ({"Bo.json": hand_in("Bo", version=2)}, "a later version"),
        ({"Bo.json": hand_in("Bo", program="twice.tap#0123abcd:00000000")}, "no work for any"),
        ({"Bo.zip": zipped({"twice.bas": RIGHT})[:-9]}, "cut short or corrupt"),
        ({"Bo.zip": zipped({"twice.bas": bytes(17 * 2**20)})}, "over the limit of 16 MiB"),
        ({"Bo.zip": zipped({"1" * 5000 + ".bas": RIGHT})}, "no exercise is named as 111"),
        ({"Bo/twice.bas": "10 REM\n" * 80_000}, "too big for a listing"),
        ({"Bo/twice.bas": "10 PRINT (("}, "it cannot run: in line 10"),
        ({"Bo/twice.bas": "10 INPUT n\n20 GO TO 20"}, "still busy"),
        ({"Bo/twice.bas": ""}, "empty"),
        ({"Bo/twice.docx": "PK"}, "no exercise is named as twice.docx"),
        ({"Bo/.keep": ""}, "no work for any exercise"),
        ({"Bo/seven.asm": SOURCE.format('include "../../c/z80/_seven.asm"')}, "there is no file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_work_scores_nothing_with_the_reason_and_the_rest_is_marked(mark, files, reason):
    assert mark(files | {"Ann/twice.bas": RIGHT}) == {"Ann": [100, 0, 50], "Bo": [0, 0, 0]}
    assert any(row.startswith("Bo: ") and reason in row for row in mark.said.splitlines())


def test_a_link_or_a_pipe_is_not_read(mark):
    Path("w/a").mkdir(parents=True), Path("w/b").mkdir()
    Path("w/a/twice.bas").symlink_to(Path("c/_twice.bas").absolute())
    os.mkfifo("w/b/twice.bas")
    assert mark({}) == {"a": [0, 0, 0], "b": [0, 0, 0]}
    assert mark.said.count("is a link or a device") == 2


def test_a_source_may_include_the_learners_own_files(mark):
    source = SOURCE.format('include "lib/A.asm"')
    rows = mark({"a/seven.asm": source, "a/lib/a.asm": " ld a,7", "b/seven.asm": source})
    assert rows == {"a": [0, 100, 50], "b": [0, 0, 0]}
    assert "no exercise is named" not in mark.said


def test_two_files_from_one_learner_are_reported_and_not_merged(mark):
    files = {"1.json": hand_in("Ann"), "2.json": hand_in("ann", PUBLIC_ONLY)}
    rows = mark(files | {"Bo/twice (1).bas": RIGHT, "Bo/twice.bas": PUBLIC_ONLY})
    assert {name: row[0] for name, row in rows.items()} == {
        "Ann (1.json)": 100,
        "ann (2.json)": 50,
        "Bo": 50,
    }
    assert "there are 2 submissions with this name" in mark.said
    assert "twice.bas is marked, and not twice (1).bas" in mark.said


def test_merely_running_earns_nothing_where_every_try_is_private(mark):
    settings = 'solution = "_twice.bas"\n[[try]]\nname = "p"\nprivate = true\n'
    attempt = 'keys = "3{ENTER}"\nexpect = ["6"]'
    course = {"c/twice.bas": "10 PRINT 1/0", "c/twice.toml": settings + attempt}
    rows = mark({"a/twice.bas": "10 REM", "b/twice.bas": RIGHT}, course=course)
    assert rows == {"a": [0, 0, 0], "b": [100, 0, 50]}


def test_assembly_is_unchanged_if_it_makes_what_the_starter_makes(mark):
    source = SOURCE.format('include "part.inc"')
    course = {"c/z80/seven.asm": source, "c/z80/part.inc": " ld a,0"}
    files = {"a/seven.asm": source, "a/part.inc": " ld a,7", "b/seven.asm": f"; by b\n{source}\n"}
    assert mark(files, course=course) == {"a": [0, 100, 50], "b": [0, 0, 0]}
    assert "b: z80/seven scores nothing: it is the starter, unchanged" in mark.said


def test_a_files_language_decides_between_lessons_of_one_name(mark):
    course = {name.replace("seven", "twice"): it for name, it in COURSE.items() if "seven" in name}
    course["c/z80/twice.toml"] = COURSE["c/z80/seven.toml"].replace("seven", "twice")
    rows = mark({"a/twice.bas": RIGHT, "a/twice.asm": SOURCE.format("ld a,7")}, course=course)
    assert rows == {"a": [100, 0, 100, 66.7]}


def test_a_stray_program_does_not_make_the_class_one_learner(mark):
    files = {f"class/{folder}twice.bas": RIGHT for folder in ("Ann/", "Bo/", "")}
    assert mark(files) == {"Ann": [100, 0, 50], "Bo": [100, 0, 50]}
    assert "in no learner's folder: class/twice.bas" in mark.said


def test_work_that_the_course_would_take_for_lessons_is_refused(write, runhere):
    write(COURSE | {"c/_class/a/twice.bas": RIGHT})
    assert runhere("mark", "c", "c/_class")[0] == 0
    write({"c/class/a/twice.bas": RIGHT})
    status, _, said = runhere("mark", "c", "c/class")
    assert (status, "it is inside the course" in said) == (1, True), said


def test_a_hand_in_under_another_name_than_the_lms_has_is_reported(mark):
    upload = "{}_assignsubmission_file_/w.json".format
    mark({upload("Ann Other_1"): hand_in("ann"), upload("Bo Peep_2"): hand_in("Cy")})
    notes = [row for row in mark.said.splitlines() if "LMS" in row]
    assert notes == ['Cy: the LMS has this file as the work of "Bo Peep"']


def test_a_name_stays_text_everywhere(mark):
    names = ["=1+1", "@x", "007", "12345", 'a,"b";\n\x1b[2J', "<script>"]
    rows = mark({f"{at}.json": hand_in(it) for at, it in enumerate(names)}, "--report", "r")
    assert set(rows) == {"'=1+1", "'@x", "'007", "12345", 'a,"b"; [2J', "<script>"}
    assert "\x1b" not in mark.said
    assert not [page for page in Path("r").glob("*.html") if "<script" in page.read_text()]


def test_identical_programs_are_played_once(mark, monkeypatch, empty_cache):
    played = []

    def play(job):
        played.append(job.answer.text)
        return exercises.play(job)

    monkeypatch.setattr(marks, "play", play)
    assert len(mark({f"{name}/twice.bas": RIGHT for name in "abc"} | {"d.json": hand_in("d")})) == 4
    assert played == [RIGHT]


def test_the_report_shows_the_class_and_each_learner(mark):
    files = {"a/twice.bas": PUBLIC_ONLY, "b/twice.bas": RIGHT}
    rows = mark(files, "--report", "w/report")
    glance, page = (Path(f"w/report/{it}.html").read_text() for it in ("index", "learner-1"))
    assert "Twice: Hidden</b>. 1 of 2 failed." in glance
    assert "Failed: Hidden</b><br>with n = 10, row 0 of the screen is" in page
    assert listing_in(page.split("sums/twice/#")[1].split('"')[0]) == PUBLIC_ONLY
    screen = page.split('<img src="')[1].split('"')[0]
    assert Path("w/report", screen).read_bytes().startswith(b"\x89PNG")
    assert mark(files, "--report", "w/report") == rows  # The report is no learner.


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["c", "nowhere"], "nowhere: No such file"),
        (["c", "loose"], "a folder for each learner"),
        (["loose", "w"], "no lesson is an exercise"),
        (["c", "w", "-o", "marks.xlsx"], "must end in .csv"),
        (["c", "w", "--report", "w"], "a folder of its own"),
    ],
)
def test_the_teachers_own_mistakes_fail(write, runhere, arguments, cause):
    write(COURSE | {"w/a/twice.bas": RIGHT, "loose/twice.bas": RIGHT})
    status, _, said = runhere("mark", *arguments)
    assert (status, cause in said) == (1, True), said
