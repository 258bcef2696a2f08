"""The public surface. Things may be added here, with their docs; nothing may change or go."""

import inspect
import json
import re

import pytest

import runhere
import runhere.games
from runhere import RunHereError, Spectrum
from runhere.cli import main
from runhere.course.prose.outline import BLOCKS
from runhere.course.settings import front_matter, schema
from runhere.games import Battle, Board, IllegalMove, Match
from runhere.machine.registers import MAIN
from runhere.player.run.keys import KeysPanel
from support.tab import Tab, ids_in, our_site

COMMANDS = {
    "run": "PROGRAM --keys --frames --save --json --seed --engine --dialect",
    "tap": "LISTING -o --output --dialect --symbols --listing",
    "list": "PROGRAM --code",
    "new": "FOLDER",
    "check": "FOLDER --json --junit --update",
    "site": "FOLDER -o --output --scorm --verbose",
    "serve": "FOLDER --port",
    "embed": "FOLDER --base --words",
    "mark": "COURSE FOLDER -o --output --report",
    "words": "",
}


def call_of(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def members(thing):
    names = (name for name in dir(thing) if not name.startswith("_"))
    values = {name: getattr(thing, name) for name in names}
    return {name + (call_of(value) if callable(value) else "") for name, value in values.items()}


def test_python_names():
    assert runhere.__all__ == ["RunHereError", "Spectrum"]
    assert runhere.games.__all__ == ["Battle", "Board", "IllegalMove", "Match"]
    assert issubclass(IllegalMove, RunHereError)
    assert issubclass(RunHereError, ValueError)


def test_spectrum(tapes):
    zx = Spectrum.open(tapes / "three.tap")
    zx.type("q")
    assert call_of(Spectrum) == "(*, engine='compiled')"
    assert members(zx) == {
        "open(path, *, engine='compiled', seed=0, wait=True)",
        "type(text, *, wait=True)",
        "run(frames=None)",
        "save(path)",
        *("frames", "memory", "report", "screen", "variables", "waiting", "warnings"),
    }
    assert members(zx.screen) == {"text", "png()"}
    assert members(zx.report) == {"code", "message", "line", "statement"}
    assert members(zx.memory) == set()


def test_games():
    shared = {"fields", "verification", "first_player", "play(square)"}
    assert call_of(Board) == "(fields='123456789', first_player='X')"
    assert members(Board()) == shared | {"turn", "winner", "line", "over"}
    assert list(inspect.signature(Match).parameters) == ["board", "score"]
    assert members(Match()) == shared | {"board", "score", "state", "state_class", "next_game()"}
    assert Match().score._fields == ("x", "o", "draws")
    assert list(inspect.signature(Battle).parameters) == ["human", "computer"]
    assert members(Battle()) == {
        *("start(*, advanced=False)", "play(origin, target)", "moves", "over", "winner"),
        *("human", "computer", "human_score", "computer_score"),
    }


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_and_their_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    listed = re.findall(r"(?m)^  ([A-Z]+|-\S.*?)(?:  |$)", capsys.readouterr().out)
    found = {word for row in listed for word in re.findall(r"^[A-Z]+|--?[a-z]+", row)}
    assert found == {*COMMANDS[command].split(), "-h", "--help"}


def test_the_json_that_run_prints(tapes, capsys):
    main(["run", str(tapes / "three.tap"), "--keys", "q", "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert list(printed) == ["screen", "variables", "report", "frames", "waiting"]
    assert list(printed["report"]) == ["code", "message", "line", "statement"]


def test_the_keys_of_lesson_files():
    section = "version title summary description lessons exclude include chain outside defaults"
    assert " ".join(schema.SECTION) == section
    assert " ".join(schema.COURSE) == f"{section} stylesheet logo language url words"
    assert " ".join(schema.LESSON) == (
        "version title summary description "
        "previous chain buttons pad rules dialect queue solution hints broken "
        "requires forbids locked max_bytes try"
    )
    assert " ".join(schema.DEFAULTS) == "buttons pad queue dialect rules"
    assert ["version", *front_matter.OF_A_LESSON] == list(schema.LESSON)
    assert (
        " ".join(front_matter.OF_A_SECTION)
        == "title summary description lessons chain outside defaults"
    )
    assert " ".join(schema.TRY) == (
        "name keys expect seed frames report "
        "absent variables memory border cells picture sound poke queue registers "
        "vary compare call given max_tstates preserves notes tolerance private"
    )
    assert " ".join(MAIN) == (
        "af bc de hl ix iy sp a b d h f c e l sign zero half parity subtract carry"
    )
    assert " ".join(BLOCKS) == (
        "run changes listing keys question quiz predict details note tip warning "
        "figure screen sound graphics"
    )


def test_waits_holds_and_pokes():
    zx = Spectrum()
    zx.type("{WAIT 50}{HOLD p 25}{POKE 40000 1}", wait=False)
    assert zx.memory[40000] == 1
    assert zx.frames >= 75
    assert "PRINT" in zx.screen.text


def test_the_json_that_check_prints(tapes, capsys):
    main(["check", str(tapes / "three.bas"), "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert list(printed) == ["passed", "errors", "warnings", "lessons", "diagnostics"]
    assert list(printed["lessons"][0]) == ["name", "passed", "errors", "warnings", "tries"]
    assert list(printed["lessons"][0]["tries"][0]) == ["name", "passed", "faults", "screen"]


def test_the_sites_addresses_and_hooks():
    site = our_site()
    lesson = {"three/index.html", "three/embed.html", "three/three.tap", "three/screen.png"}
    assert lesson | {"index.html", "play.html", "match/index.html", "match/embed.html"} <= set(site)
    for path in ("three/index.html", "three/embed.html", "play.html"):
        html = site[path].decode()
        assert {"player", "screen-text", "editor", "report", "share-link"} <= ids_in(html)
        assert all(f">{name}</button>" in html for name in ("Run it here", "Edit", "Share"))
    assert {f"assembly/grid/grid.{kind}" for kind in ("asm", "tap")} <= set(site)
    assert {"player", "state"} <= ids_in(site["match/index.html"].decode())
    assert Tab("three/embed.html").shown["player"]["@data-python"] == "ready"


def test_the_options_of_an_address():
    keys = Tab("three/embed.html?keyboard&authentic&joystick").panel(KeysPanel)
    assert (keys.keyboard_shown, keys.authentic, keys.arrows_steer) == (True, True, True)
    assert Tab("play.html?src=a.tap").effects["fetch"][0].url.endswith("/course/a.tap")
    engines = (Tab(f"play.html{query}").machine.engine for query in ("", "?engine=python"))
    assert len(set(map(type, engines))) == 2


def test_messages():
    """tests/e2e/test_embedding.py sends and hears each one in a browser."""
    tab = Tab("three/embed.html")
    tab.send("host_message", message={"type": "run"})
    assert list(tab.effects["post"][0].message) == ["type", "text", "waiting", "report"]
    tab.host(type="type", text="5")
    tab.wait(8)
    tab.host(type="pause")
    assert (tab.state, "O to move" in tab.screen) == ("paused", True)
    tab.host(type="reset")
    tab.wait(4)
    assert (tab.state, "X to move" in tab.screen) == ("running", True)
    tab.host(type="check")
    tab.wait(1)
    tab.host(type="load", text="10 PRINT AT")
    last = {each.message["type"]: each.message for each in tab.effects["post"]}
    assert list(last["result"]) == ["type", "tries", "passed", "total", "listing"]
    assert list(last["result"]["tries"][0]) == ["name", "verdict", "why"]
    assert list(last["error"]) == ["type", "cause"]
