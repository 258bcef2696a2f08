from importlib.resources import files

from runhere.machine.rom48.reports import Report, explain, parse_report, report

REPORT_MESSAGES = 0x1392
ALL = [report(err_nr, 3010, 2) for err_nr in (255, *range(27))]


def test_the_messages_are_those_in_the_rom():
    rom = files("runhere.machine").joinpath("48.rom").read_bytes()
    table = bytes(code & 0x7F for code in rom[REPORT_MESSAGES:])
    assert table.startswith("".join(found.message for found in ALL).encode())
    assert "".join(found.code for found in ALL) == "0123456789ABCDEFGHIJKLMNOPQR"


def test_a_report_prints_as_on_the_screen_and_reads_back():
    assert str(report(13, 3010, 2)) == "E Out of DATA, 3010:2"
    for err_nr in range(256):
        assert parse_report(str(report(err_nr, 1, 2))) == report(err_nr, 1, 2)


def test_other_text_is_not_a_report():
    assert parse_report("X WINS, 3:2") is None
    assert parse_report("E Out of DATA") is None


def test_each_report_has_its_own_explanation():
    assert len({explain(found) for found in [*ALL, report(99, 0, 1)]}) == 29
    assert "RESTORE" in explain(Report("E", "Out of DATA", 3010, 2))
