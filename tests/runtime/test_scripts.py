import subprocess

import pytest

from runhere.runtime import bytecode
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


def test_a_name_that_two_modules_declare_is_refused(tmp_path):
    entry = write(tmp_path, MODULES | {"base.js": "export const base = 1;\nfunction hidden() {}"})
    with pytest.raises(ValueError, match="declares hidden"):
        joined(entry)
