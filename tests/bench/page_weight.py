"""What a page of prose downloads in a long course, and what its search then costs."""

import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import expect

from bench.course import MANY, TAPES, site
from support.host import serve

# The service worker would go on to store the whole course.
ONLINE_ONLY = "delete Navigator.prototype.serviceWorker"


def write_course(folder):
    """Each page is our longest lesson, with its words shuffled so that no two compress as one."""
    folder.mkdir()
    (folder / "course.toml").write_text("version = 2")
    lesson = (TAPES / "three.md").read_text(encoding="utf-8")
    listing = (TAPES / "three.bas").read_text(encoding="utf-8").splitlines()
    words, chance = re.findall(r"[A-Za-z]+", lesson), random.Random(1)
    for number in range(MANY):
        text = re.sub(
            r"[A-Za-z]+", lambda _: chance.choice(words), re.sub("(?m)^:::.*", "", lesson)
        )
        text = re.sub(r"(?s)^---.*?---|\]\(.*?\)", "", text)
        code = "\n".join(chance.sample(listing, 30))
        name = f"{number}-{'-'.join(chance.sample(words, 3)).lower()}"
        (folder / f"{name}.md").write_text(f"{text}\n```basic\n{code}\n```\n", "utf-8")


def page_weight(browser, _):
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "course")
        write_course(folder)
        site(folder)
        name = next(folder.glob(f"{MANY // 2}-*")).stem
        with serve(f"{folder}-site") as host, browser.new_context() as context:
            context.add_init_script(ONLINE_ONLY)
            page = context.new_page()
            page.goto(f"{host.url}{name}/", wait_until="networkidle")
            size = sum(size for path, size in host.sent if not path.endswith((".png", ".svg")))
            yield f"a page of prose, among {MANY}", f"{size / 1e3:.1f} KB gzipped"
            host.sent.clear()
            began = perf_counter()
            page.get_by_role("button", name="Search").click()
            page.get_by_role("searchbox").fill("GO SUB")
            expect(page.locator("dialog mark").first).to_be_visible()
            seconds, size = perf_counter() - began, sum(size for _, size in host.sent)
            yield "  its first search", f"{seconds:.2f} s, {size / 1e6:.2f} MB gzipped"
