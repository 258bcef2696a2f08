import io
import json
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from runhere.course.model import Lesson
from runhere.course.publish import scorm
from runhere.course.publish.offline import with_offline
from runhere.errors import RunHereError
from support import exercises

PLAIN = exercises.lesson("plain", "10 CLS")


def test_the_manifest_names_one_sco_and_every_file_whatever_the_names_hold():
    course = replace(exercises.course_of(PLAIN), title="<Fish> & \x07chips\n" + "é" * 300)
    files = {"index.html": b"home", 'a "b" & é#/index.html': b"page"}
    data = scorm.package(course, files)
    archive = ZipFile(io.BytesIO(data))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    (resource,) = manifest.iterfind(".//{*}resource")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert manifest.find(".//{*}item").get("identifierref") == resource.get("identifier")
    assert manifest.findtext(".//{*}title") == "<Fish> & chips " + "é" * 185
    listed = {unquote(file.get("href")) for file in resource}
    assert listed == set(archive.namelist()) - {"imsmanifest.xml"}
    assert resource.get("href") in listed
    assert {name: archive.read(scorm.SITE + name) for name in files} == files
    assert scorm.package(course, files) == data


def test_the_command_writes_the_site_and_its_package_or_neither(runhere, write):
    write({"c/a.bas": "10 STOP"})
    assert runhere("site", "c", "-o", "out", "--scorm", "c/a.bas").status == 2
    assert "no folder" in runhere("site", "c", "-o", "out", "--scorm", "no/c.zip").err
    assert not Path("out").exists()
    assert runhere("site", "c", "-o", "out", "--scorm", "c.zip").status == 0
    packed = {"a/index.html": ZipFile("c.zip").read("course/a/index.html")}
    assert b"offline.js" not in packed["a/index.html"]
    assert with_offline(packed)["a/index.html"] == Path("out/a/index.html").read_bytes()
    before = Path("c.zip").read_bytes()
    write({"c/a.bas": "10 x=1"})
    assert runhere("site", "c", "-o", "out", "--scorm", "c.zip").status == 1
    assert Path("c.zip").read_bytes() == before


def launcher_of(course):
    return ZipFile(io.BytesIO(scorm.package(course, {}))).read(scorm.LAUNCHER).decode()


def test_prose_counts_towards_completion_only_where_there_is_nothing_else():
    def required(*lessons):
        config = re.search("data-config='([^']*)'", launcher_of(exercises.course_of(*lessons)))
        return [lesson["required"] for lesson in json.loads(config[1])["lessons"]]

    prose = Lesson(name="prose", title="It's prose")
    assert (required(prose, PLAIN), required(prose)) == ([False, True], [True])


def test_the_launcher_speaks_the_courses_language():
    course = replace(exercises.course_of(PLAIN), language="cs", words={"lms_unread": "Nelze"})
    launcher = launcher_of(course)
    assert 'lang="cs"' in launcher
    assert '"unread": "Nelze"' in launcher


def test_every_lesson_has_a_code_of_its_own_which_goes_by_its_name():
    names = [f"lesson-{number}" for number in range(20_000)]  # enough for some to clash
    codes = scorm.lesson_codes(names)
    assert len(set(codes.values())) == len(names)
    assert {len(code) for code in codes.values()} == {scorm.CODE}
    assert scorm.lesson_codes(["lesson-0"]) == {"lesson-0": codes["lesson-0"]}


def test_the_ticks_of_the_longest_course_fit_and_a_longer_one_is_refused():
    empty = '{"version":1,"done":"","work":[]}'
    assert len(empty) + scorm.MOST_LESSONS * scorm.CODE <= scorm.SUSPEND_DATA
    lessons = (replace(PLAIN, name=str(number)) for number in range(scorm.MOST_LESSONS + 1))
    with pytest.raises(RunHereError, match=r"1,001 lessons, .* 1,000 lessons at most"):
        scorm.package(exercises.course_of(*lessons), {})
