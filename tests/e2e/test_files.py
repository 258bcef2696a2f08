"""Each kind of file, and each way to refuse one, on the page's cut standard library."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from runhere import Spectrum
from runhere.formats import read
from support.learner import button, open_file, shows, state_is
from support.listings import tape_of_listing


@pytest.fixture(scope="module")
def player(kept_page, site):
    kept_page.goto(site + "play.html")
    return kept_page


def tape_saying(words):
    return tape_of_listing(f'10 PRINT "{words}"', "test.bas")


def zipped(name, data, method=zipfile.ZIP_DEFLATED):
    with io.BytesIO() as content:
        with zipfile.ZipFile(content, "w", method) as archive:
            archive.writestr(name, data)
        return content.getvalue()


def as_turbo_tzx(tape):
    """With pulses a little shorter than the ROM's, so that they have to be played."""
    timing = b"".join(n.to_bytes(2, "little") for n in (2100, 650, 720, 800, 1600, 3300))
    blocks = (
        b"\x11" + timing + b"\x08\xe8\x03" + len(block.data).to_bytes(3, "little") + block.data
        for block in read(tape, "test.tap").blocks
    )
    return b"ZXTape!\x1a\x01\x14" + b"".join(blocks)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_listing_opens_in_any_encoding(player, encoding):
    open_file(player, f"10 print “£ {encoding}”\r\n".encode(encoding))
    shows(player, f"£ {encoding}")


def test_a_zip_and_a_turbo_tzx_open(player):
    open_file(player, zipped("GAME.TAP", tape_saying("zipped")), "game.zip")
    shows(player, "zipped")
    open_file(player, as_turbo_tzx(tape_saying("turbo")), "game")
    shows(player, "turbo")


@pytest.mark.parametrize("kind", ["z80", "szx"])
def test_a_snapshot_opens_with_its_listing(player, tmp_path, kind):
    (tmp_path / "a.tap").write_bytes(tape_saying(f"from {kind}"))
    Spectrum.open(tmp_path / "a.tap").save(tmp_path / f"a.{kind}")
    open_file(player, (tmp_path / f"a.{kind}").read_bytes(), f"a.{kind}")
    shows(player, f"from {kind}")
    expect(player.locator("#listing")).to_contain_text(f'10 PRINT "from {kind}"')


def test_what_save_writes_is_offered_as_a_tape(player):
    open_file(player, '10 SAVE "kept"')
    shows(player, "Start tape")
    player.keyboard.press("a")
    shows(player, "0 OK")
    with player.expect_download() as download:
        button(player, "Download the saved tape").click()
    assert read(download.value.path().read_bytes(), "a.tap").blocks[0].header.name[:4] == b"kept"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("empty.tap", b"", "empty"),
        ("short.sna", bytes(100), "byte"),
        ("big.tap", bytes(9 * 2**20), "8"),
        ("bad.zip", b"PK\x03\x04" + bytes(40), "ZIP"),
        ("bz.zip", zipped("a.tap", b"123", zipfile.ZIP_BZIP2), "a.tap"),
        ("bad.tzx", b"ZXTape!\x1a\x01\x14\x10\0", "block 1"),
        ("bad.szx", b"ZXST\x01\x04\x02\0", "128"),
        ("bad.bas", '10 PRINT "€"\n20 PRNT 1\n30 PLAY a$'.encode(), "bad.bas:3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_in_our_own_words(player, name, content, words):
    open_file(player, content, name)
    alert = player.get_by_role("alert")
    expect(alert).to_contain_text(name)
    state_is(player, "error")
    assert alert.inner_text().startswith(name)
    assert words in alert.inner_text()


def test_two_downloads_in_one_reply_each_have_their_own_bytes(page, site):
    """Presses that come before the program are answered together."""
    downloads = []
    page.route("**/a.bas", lambda route: route.fulfill(body="10 CLS"))
    page.on("download", lambda download: downloads.append(download))
    page.goto(site + "play.html?src=a.bas")
    with page.expect_download(lambda _: len(downloads) == 2, timeout=60_000):
        buttons = page.locator("[data-do=download_listing], [data-do=download_tape]")
        buttons.evaluate_all("buttons => buttons.forEach((button) => button.click())")
    saved = {each.suggested_filename: each.path().read_bytes() for each in downloads}
    assert saved == {"a.bas": b"10 CLS", "a.tap": tape_of_listing("10 CLS", "a.bas")}
