import errno
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from runhere.author.runtime import store
from runhere.errors import RunHereError

pytestmark = pytest.mark.usefixtures("empty_cache")


def writing(text):
    return lambda out: (out / "file").write_text(text)


def read(recipe, text):
    """What the cache holds for a recipe, which is `text` only if it had to be made."""
    return (store.cached("stage", [recipe], writing(text)) / "file").read_text()


def test_a_folder_is_made_once_for_each_recipe():
    assert [read("a", "1"), read("a", "2"), read("b", "3")] == ["1", "1", "3"]


def test_a_folder_is_named_by_its_content():
    made = [("a", "same"), ("b", "same"), ("c", "other")]
    a, b, c = (store.cached("stage", [recipe], writing(text)).name for recipe, text in made)
    assert a == b != c


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_text("firsT"),
        lambda file: file.unlink(),
        lambda file: file.rename(file.with_name("other")),
        lambda file: file.with_name("extra").touch(),
    ],
    ids=["changed", "deleted", "renamed", "added"],
)
def test_a_damaged_folder_is_made_again(damage):
    damage(store.cached("stage", ["a"], writing("first")) / "file")
    assert read("a", "second") == "second"


def test_a_full_disk_is_explained_and_leaves_nothing(empty_cache):
    def fill(out):
        (out / "file").write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(RunHereError, match=r"(?s)No space left.*RUNHERE_CACHE"):
        store.cached("stage", ["a"], fill)
    assert list((empty_cache / "stage").iterdir()) == []


def test_the_work_of_a_killed_build_is_not_used():
    dying = """if True:
        import os
        from runhere.author.runtime import store
        store.cached("stage", ["a"], lambda out: ((out / "file").write_text("half"), os._exit(9)))
    """
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert read("a", "whole") == "whole"


def test_builds_at_once_share_one_folder():
    together = threading.Barrier(4)
    makers = []

    def make(out):
        makers.append(out)
        for number in range(200):
            (out / str(number)).write_text("part")

    def build(_):
        together.wait()
        return store.cached("stage", ["a"], make)

    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(build, range(4)))
    assert (len(makers), len(store.files_in(folder))) == (1, 200)


def test_folders_long_unused_go_but_for_the_newest():
    folders = [store.cached("stage", [str(n)], writing("old")) for n in range(6)]
    assert all(folder.exists() for folder in folders)
    for when, folder in enumerate(folders):
        os.utime(folder.parent, (when, when))
    read("0", "used again")
    read("new", "new")
    assert [n for n, folder in enumerate(folders) if folder.exists()] == [0, 4, 5]
