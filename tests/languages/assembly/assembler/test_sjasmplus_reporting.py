"""What is said of a source in sjasmplus's dialect, and where its program starts."""

import pytest

from runhere.errors import RunHereError
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.values import value_of
from runhere.languages.assembly.editing.editor import SourceEditing
from runhere.languages.assembly.editing.markup import coloured, coloured_rows
from runhere.languages.assembly.syntax.rows import essence_of
from runhere.languages.assembly.tape import code_tape
from support.pasmo import errors, ours

HEAD = " device zxspectrum48\n org $8000\nstart:\n"
ROW = 4


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        # The slips that Pasmo's dialect catches too
        (" ld b,(score)", "go through A: ld a,(score) and then ld b,a"),
        (" cp (score)", "write ld hl,score and then cp (hl)"),
        (" ld hl,(score)+1", "does not read memory inside a sum"),
        (" ld a,score", "write ld a,(score) for the byte"),
        (" ld a,300", "300 does not fit in a byte"),
        (" nop : db 1,300", "300 does not fit in a byte"),
        (" dw 200*400", "80000 does not fit in 16 bits"),
        (" ld a,(ix+200)", "-128 to +127"),
        (" ld a,(ix+2", "a ) is missing"),
        (" ld a 5", "a comma is missing after a"),
        (" ld b,a+1", "a register or a flag cannot be in a sum"),
        (" jp a", "or be jumped to"),
        (" rett", "did you mean ret?"),
        ("rett", "did you mean ret?"),
        ("halts", "did you mean halt?"),
        ("djzn start", "did you mean djnz?"),
        (" 3", "write db 3"),
        (" jp scroe", "did you mean score?"),
        (" jr start+200", "too far ahead"),
        (" db 1/0", "divides by 0"),
        (" add b,1", "only A can take the result"),
        (" jp start,score", "the Z80 has no jp n,n"),
        # Its own
        (" sub a,b", "which loses A: write just sub b"),
        ("ret", "put a space before ret"),
        ("ld a,1", "put a space before ld"),
        (" loop: nop", "a label such as loop must begin its row"),
        (" lives = 3", "a label such as lives must begin its row"),
        (" proc", "PROC is Pasmo's"),
        (" jr 1B", "there is no label 1 above this row"),
        (" jp clear\n module screen\nclear: ret\n endmodule", "did you mean screen.clear?"),
        (" assert score < start, too long", "this ASSERT fails: score < start, too long"),
        (" align 3", "ALIGN takes 1, 2, 4"),
        (" dg ##--", "eight characters"),
        (" dh 123", "pairs of hexadecimal digits"),
        (' incbin "raw.bin",1,9', "bytes 1 to 10 of a file of 3"),
        (" dup 2", "this DUP has no EDUP"),
        (" edup", "this EDUP has no DUP"),
        (" ifdef X", "this IF has no ENDIF"),
        (" ent", "this ENT has no DISP"),
        (" endmodule", "this ENDMODULE has no MODULE"),
        (" define X 1 : define X 2", "use DEFINE+"),
        (" macro m x : endm : m 1,2", "gives 2 arguments, and the macro takes 1 (x)"),
        (" struct S : db 1 : ends : S 1,2", "no field left"),
        (" ds later", "there is no label later"),
        (" ds score-start+1", "has not settled after 5 passes"),
        # What is refused by name
        (" lua\n print(1)\n endlua", "LUA is not supported"),
        (' includelua "a.lua"', "INCLUDELUA is not supported"),
        (' shellexec "ls"', "SHELLEXEC is not supported"),
        (" page 1", "PAGE is not supported: a 48K Spectrum has no banks"),
        (" mmu 3,1", "MMU is not supported"),
        (" org $c000,1", "ORG with a page is not supported"),
        (" db $$", "$$ is not supported"),
        (" device zxspectrum128", "DEVICE zxspectrum128 is not supported"),
        (" opt --zxnext", "OPT --zxnext is not supported"),
        (" opt --syntax=abB", "OPT --syntax=B is not supported"),
        (" opt --syntax=M", "OPT --syntax=M is not supported"),
        (" db sizeof(start)", "SIZEOF is not supported"),
    ],
)
def test_a_mistake_has_its_row_and_says_what_to_write(rows, words):
    (problem,) = errors(f"{HEAD}{rows}\nscore: db 3", {"raw.bin": b"abc"})
    assert (problem.row, words in problem.message) == (ROW, True), problem


def test_an_error_in_a_macro_is_shown_in_the_row_as_it_is_written():
    (problem,) = errors(f"{HEAD} macro put n\n nop : ld a,n\n endm\n put 100+100+100")
    assert (problem.row, problem.column, problem.text) == (5, 8, " nop : ld a,n")


def test_a_directive_that_could_be_no_label_may_begin_its_row():
    made = ours('DEVICE ZXSPECTRUM48\nORG $8000\norg nop\ndisplay /D,org\nSAVESNA "a.sna",org')
    assert (made.labels, made.warnings[0].message) == ({"org": 0x8000}, "32768")


def test_display_makes_a_note():
    (note,) = ours(f'{HEAD} display "from ",start,", size ",/D,last-start\n ret\nlast:').warnings
    assert (note.row, note.severity, note.message) == (ROW, "note", "from 0x8000, size 1")


@pytest.mark.parametrize(
    ("rows", "entry"),
    [
        ("", 0x8000),
        (' savesna "a.sna",main', 0x8001),
        (" savetap a.tap ,main", 0x8001),
        (' savesna "a.sna"\n end main', 0x8001),
        (' savebin "data.bin",start,1\n savebin "a.bin",main,1', 0x8001),
        (' savebin "a.bin",main,1\n savesna "a.sna",main+1', 0x8002),
        (' emptytap "a.tap"\n savetap "a.tap",CODE,"a",main,2', 0x8001),
        (' output "a.bin"\n org $9000\n ret\n outend', 0x9000),
        (' sldopt comment WPMEM, LOGPOINT\n bplist "b" zesarux\n setbp\n labelslist "l"', 0x8000),
    ],
)
def test_what_would_be_saved_tells_where_the_program_starts(rows, entry):
    made = ours(f"{HEAD} db 0\nmain: nop\n ret\n{rows}")
    assert (made.entry, made.code[:3], made.warnings) == (entry, b"\0\0\xc9", ())


@pytest.mark.parametrize("origin", ["", " org 23755\n"])
def test_a_programs_own_basic_loader_gives_way_to_ours(origin):
    loader = f"{origin}basic: db 0,10,2,0,$EF,13\nlength equ $-basic\n"
    made = ours(f'{loader}{HEAD} ret\n savetap "a.tap",BASIC,"a",basic,length,10')
    assert (made.start, made.code, code_tape(made, "a.asm").entry) == (0x8000, b"\xc9", 0x8000)


NAMED = f"""ROWS = 3
{HEAD}\
 macro wait
.spin djnz .spin
 endm
.next wait
1 nop
 module screen
end: db 0
 endmodule
end: ret
"""


def test_a_debugger_gets_full_names_and_the_rows_that_called_macros():
    made = ours(NAMED)
    assert made.labels == {"start": 32768, "start.next": 32768, "screen.end": 32771, "end": 32772}
    assert (made.constants, made.callers_at(32768), made.line_at(32768)) == ({"ROWS": 3}, (8,), 6)


def test_a_typed_value_is_read_in_the_programs_dialect():
    names = ours(NAMED).names
    assert value_of("end-screen.end+(1<<2+1)", names, "sjasmplus") == 9
    assert value_of("start.next+(1<<2+1)", names, "pasmo") == 32773
    assert value_of("ROWS == 3", names) == 0xFFFF
    for dialect in "pasmo", "sjasmplus":
        with pytest.raises(RunHereError, match="did you mean start"):
            value_of("strat", names, dialect)
    with pytest.raises(RunHereError, match="no colon"):
        value_of("1 : align 1", names, "sjasmplus")


def test_a_row_is_coloured_in_the_dialect_that_it_shows():
    assert coloured("size dup 2 : nop // twice") == (
        'size <span class="keyword">dup</span> <span class="number">2</span> : '
        '<span class="keyword">nop</span> <span class="comment">// twice</span>'
    )
    assert coloured("size: dw size") == 'size: <span class="keyword">dw</span> size'


def test_every_row_of_a_block_comment_is_coloured_as_one():
    rows = [" nop /* a <b>", " ld a,1", "done */ ret"]
    html = [
        ' <span class="keyword">nop</span> <span class="comment">/* a &lt;b&gt;</span>',
        ' <span class="comment">ld a,1</span>',
        '<span class="comment">done */</span> <span class="keyword">ret</span>',
    ]
    colour = SourceEditing().colourer("\n".join(rows), Assembled())
    assert coloured_rows(rows) == html == [colour(row).html for row in rows]


def test_the_editor_never_colours_code_as_a_comment_that_repeats_it():
    colour = SourceEditing().colourer(" ret\n/*\n ret\n*/", Assembled())
    assert colour(" ret").html == coloured(" ret")


def test_a_locked_row_may_change_its_comment_and_its_case_but_not_its_second_statement():
    assert essence_of("go: LD A,1 // one") == essence_of("go:  ld a, 1 ; two")
    assert essence_of(" DUP 2 : nop") == essence_of(" dup 2:nop") != essence_of(" dup 2 : ret")
