from runhere.course.publish import offline
from runhere.course.reading.names import SERVICE_WORKER

PAGE = b"<head></head>"
SITE = dict.fromkeys(("index.html", "s/a/index.html", "s/a/embed.html", "play.html"), PAGE)


def test_only_full_pages_ask_for_the_course_to_be_kept():
    site = offline.with_offline(SITE)
    assert [path for path in SITE if site[path] != PAGE] == ["index.html", "s/a/index.html"]
    assert f'data-worker="../../{SERVICE_WORKER}"'.encode() in site["s/a/index.html"]


def test_a_site_past_the_limit_keeps_nothing(monkeypatch):
    assert b'"s/a/embed.html"' in offline.with_offline(SITE)[SERVICE_WORKER]
    monkeypatch.setattr(offline, "MOST_KEPT", 100)
    assert b"const HASHES={};" in offline.with_offline(SITE)[SERVICE_WORKER]
