import pytest

from runhere import RunHereError
from runhere.course.pages import site_files
from runhere.course.reading.folder import Folder
from support.courses import checked_course
from support.tab import Tab

SOURCE = " org 40000\n ld a,(n1)\n add a,a\n ld (n1),a\n ret\n include lib/n.asm\n"
FILES = {"course.toml": "version = 2", "a.asm": SOURCE, "lib/n.asm": "n1: db 3 ; <b>\n"}


def course(folder, **more):
    files = FILES | {name.replace("_", "."): text for name, text in more.items()}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return checked_course(Folder(folder))


def with_try(keys):
    return f'[[try]]\nname = "t"\n{keys}'


def test_an_included_file_is_shown_and_is_no_lesson(tmp_path):
    made = course(tmp_path, a_md="```asm\n ld a,1\n```\n[tape](a.tap)")
    assert [page.name for page in made.walk()] == ["", "a"]
    page = dict(site_files(made, "hash"))["a/index.html"].decode()
    for text in ("lib/n.asm, which is included", "; &lt;b&gt;", "a/a.tap", "machine.bin"):
        assert text in page
    assert '<pre class="asm" tabindex="0"><code><span> <span class="keyword">ld</span>' in page


def test_a_try_names_labels_and_checks_registers_as_the_code_left_them(tmp_path):
    right = "poke = { n1 = 200 }\nmemory = { N1 = 144 }\nregisters = { A = 144, carry = true }"
    assert course(tmp_path, a_toml=with_try(right)).lessons[0].tries


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a_toml": with_try("registers = { a = 7 }")}, "A is 6, not 7"),
        ({"a_toml": with_try("registers = { a = 256 }")}, "from 0 to 255"),
        ({"a_toml": with_try("registers = { q = 1 }")}, "'q', which is not one of"),
        ({"a_toml": with_try("memory = { n1 = [6, 1] }")}, r"\(n1\+1\) is 0, not 1"),
        ({"a_toml": with_try("poke = { n2 = 1 }")}, "there is no label n2"),
        ({"b_asm": " org 40000\n nop", "b_toml": with_try("")}, "crashed after line 2"),
        ({"b_bas": "10 CLS", "b_toml": with_try("memory = { n1 = 1 }")}, "only assembly has"),
        ({"b_bas": "10 CLS", "b_toml": with_try("registers = { a = 1 }")}, "only in an assembly"),
        ({"b_bas": "10 CLS", "a_toml": 'previous = "b"'}, "one of the two is assembly"),
        ({"a_asm": "k equ 5\n" + SOURCE, "a_toml": with_try("poke = { k = 1 }")}, "be in RAM"),
        ({"b_asm": " device zx", "b_tap": ""}, "to use the tape beside it instead"),
        ({"b_asm": " include c.asm", "c_asm": " include b.asm"}, "would include itself"),
        ({"a_toml": 'dialect = "basin"'}, "a dialect of another language"),
        ({"b_bas": "10 CLS", "b_toml": 'dialect = "pasmo"'}, "a dialect of another language"),
        ({"b_asm": ' incbin "../x"'}, "is outside the folder"),
    ],
)
def test_what_is_wrong_is_told(tmp_path, files, words):
    with pytest.raises(RunHereError, match=words):
        course(tmp_path, **files)


def test_a_change_to_an_included_file_is_noticed_and_checks_its_lesson(tmp_path):
    course(tmp_path)
    folder = Folder.around(tmp_path / "lib/n.asm")
    assert ([each.name for each in folder.chosen], folder.files.changed) == (["a"], False)
    (tmp_path / "lib/n.asm").write_text("n1: db 40")
    assert folder.files.changed


def test_a_source_that_is_wrong_on_purpose_can_be_mended_with_its_files(tmp_path):
    made = course(tmp_path, a_asm=SOURCE.replace("a,a", "a,,"), a_toml="broken = true")
    tab = Tab("a/index.html", files=dict(site_files(made, "hash")))
    tab.edit(SOURCE)
    tab.send("check")
    tab.wait(1)
    assert tab.text("marks").startswith("1 of 1")


def test_version_1_leaves_assembly_alone(tmp_path):
    made = course(tmp_path, course_toml="", b_bas="10 CLS")
    assert [lesson.name for lesson in made.lessons] == ["b"]


def test_source_beside_a_basic_listing_is_left_alone(tmp_path):
    assert course(tmp_path, b_bas="10 CLS", b_asm="?").lessons[1].file_name == "b.tap"


@pytest.mark.parametrize(("starter", "broken"), [("ld a,0", "false"), ("ld a,,", "true")])
def test_a_chosen_dialect_holds_for_the_solution_and_for_edits(tmp_path, starter, broken):
    source = " org 40000\n {}\n ret\n include lib/n.asm\n"
    (tmp_path / "_a.asm").write_text(source.format("ld a,1<<2+1"))  # which is 5 to Pasmo
    made = course(
        tmp_path,
        course_toml='version = 2\n[defaults]\ndialect = "sjasmplus"',
        a_asm=source.format(starter),
        a_toml=f'solution = "_a.asm"\nbroken = {broken}\n' + with_try("registers = { a = 8 }"),
        b_bas="10 CLS",
    )
    tab = Tab("a/index.html", files=dict(site_files(made, "hash")))
    tab.edit(source.format("ld a,-1+9"))  # which Pasmo's rules refuse
    tab.send("check")
    tab.wait(1)
    assert tab.text("marks").startswith("1 of 1")


def test_a_share_link_keeps_a_chosen_dialect_wherever_it_is_run(tmp_path):
    source = " org 40000\n ld a,1<<2+1\n ld (50000),a\n ret\n include lib/n.asm\n"  # 5 to Pasmo
    made = course(tmp_path, a_asm=source, a_toml='dialect = "sjasmplus"')
    site = dict(site_files(made, "hash"))
    fragment = Tab("a/index.html", files=site).share().partition("#")[2]
    elsewhere = Tab("play.html")
    elsewhere.go(f"{elsewhere.address}#{fragment}")
    elsewhere.send("reset")
    elsewhere.wait(1)
    assert elsewhere.machine.memory[50000] == 8
    again = Tab("a/index.html", files=site)
    again.go(f"{again.address}#{fragment}")
    assert again.share().endswith(fragment)


def test_a_lesson_in_sjasmplus_has_rules_ranges_and_a_file_that_a_define_names(tmp_path):
    source = (
        ' device zxspectrum48\n org 40000\n define DATA "lib/n.asm"\n'
        "main: ld de,hl : ld a,(data.n1)\n.on .2 add a,a // twice\n ret\n\n"
        " module data\n include DATA\n endmodule\n"
    )
    rules = 'requires = ["add"]\nforbids = ["djnz"]\nlocked = "4-5"\n'
    attempt = with_try('poke = { "data.n1" = 5 }\nregisters = { a = 20 }')
    made = course(tmp_path, a_asm=source, a_toml=rules + attempt, a_md="::: listing main\n:::")
    page = dict(site_files(made, "hash"))["a/index.html"].decode()
    assert '<span class="comment">// twice</span>' in page
    assert list(made.lessons[0].files) == ["lib/n.asm"]
