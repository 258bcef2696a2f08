import json
import subprocess

import pytest
from rjsmin import jsmin

from runhere.runtime import WEB, bytecode
from runhere.runtime.scripts import joined

MODULES = {
    "main.js": """import { twice } from "./parts/twice.js";
import { base } from "./base.js";
function hidden() {}
console.log(twice() + base + GIVEN.more);""",
    "parts/twice.js": 'import { base } from "../base.js";\nexport const twice = () => 2 * base;',
    "base.js": 'console.log("once");\nexport const base = 10; // ten',
}


def write(folder, modules):
    (folder / "parts").mkdir()
    for name, text in modules.items():
        (folder / name).write_text(text)
    return folder / "main.js"


def test_a_joined_script_runs_each_module_once_and_makes_no_globals(tmp_path):
    script = joined(write(tmp_path, MODULES), GIVEN={"more": 12}).decode()
    afterwards = ";console.log(typeof hidden, typeof base, typeof GIVEN)"
    printed = subprocess.check_output([bytecode.find_node(), "-e", script + afterwards], text=True)
    assert printed.split() == ["once", "42", "undefined", "undefined", "undefined"]


def test_minifying_leaves_the_meaning_of_every_module_as_it_was():
    """The minifier can mistake a regular expression for a division, as it does after an arrow."""
    compare = """
      const { parse } = require("acorn");
      const withoutPlaces = (name, value) => (["start", "end"].includes(name) ? 0 : value);
      const tree = (text) => JSON.stringify(
        parse(text, { ecmaVersion: "latest", sourceType: "module" }), withoutPlaces);
      for (const [name, written, served] of JSON.parse(fs.readFileSync(0))) {
        console.log(name, tree(written) === tree(served));
      }"""
    texts = [(path.name, path.read_text(encoding="utf-8")) for path in WEB.rglob("*.js")]
    given = json.dumps([(name, text, jsmin(text)) for name, text in texts])
    command = [bytecode.find_node(), "-e", compare]
    printed = subprocess.check_output(command, input=given, cwd=WEB.parent, text=True)
    assert printed.splitlines() == [f"{name} true" for name, _ in texts]


def test_a_name_that_two_modules_declare_is_refused(tmp_path):
    entry = write(tmp_path, MODULES | {"base.js": "export const base = 1;\nfunction hidden() {}"})
    with pytest.raises(ValueError, match="declares hidden"):
        joined(entry)
