"""A learning platform for a SCORM package: a page whose API is the npm package scorm-again.

It imitates Moodle in three ways. A commit sends only the values that differ from those at the last
one, whether or not that succeeded. Logging in empties localStorage. A package's path has its
revision in it.
"""

import io
import shutil
from pathlib import Path
from zipfile import ZipFile

SCORM_AGAIN = Path(__file__).parents[2] / "node_modules/scorm-again/dist/scorm12.min.js"
LAUNCH = """([cmi, address]) => {
  window.API = new Scorm12API({ logLevel: 5 });
  API.loadFromJSON(cmi, "cmi");
  [window.errors, window.commits] = [[], []];
  const [set, commit] = [API.LMSSetValue.bind(API), API.LMSCommit.bind(API)];
  API.LMSSetValue = (name, value) => {
    const answer = set(name, value);
    if (answer !== "true") errors.push([name, value, API.LMSGetLastError()]);
    return answer;
  };
  // `commits` has what the server holds after each that reached it. None does while it is `down`.
  const server = API.renderCMIToJSONObject().cmi;
  let last = structuredClone(server);
  const sendChanges = (now, before, held) => {
    for (const [name, value] of Object.entries(now)) {
      if (typeof value === "object") sendChanges(value, before[name], held[name]);
      else if (value !== before[name]) held[name] = value;
    }
  };
  window.down = false;
  API.LMSCommit = (nothing) => {
    const [before, now] = [last, API.renderCMIToJSONObject().cmi];
    last = now;
    if (down) return "false";
    sendChanges(now, before, server);
    commits.push(structuredClone(server));
    return commit(nothing);
  };
  if (address) document.querySelector("iframe").src = address;
}"""


def moodle_path(activity, revision):
    """Where Moodle serves a package. Each upload to an activity is a new revision."""
    return f"pluginfile.php/{activity}/mod_scorm/content/{revision}"


def log_in(page, url):
    page.goto(url)
    page.evaluate("localStorage.clear()")


def install(folder, package, name="package"):
    """Unpack a package beside the platform's page."""
    ZipFile(io.BytesIO(package)).extractall(folder / name)
    shutil.copy(SCORM_AGAIN, folder)
    (folder / "index.html").write_text(
        f'<!doctype html><title>LMS</title><script src="{SCORM_AGAIN.name}"></script>'
        '<iframe title="Course" width="1240" height="700"></iframe>'
    )


class Session:
    """One learner's visit. `cmi` is what an earlier one left."""

    def __init__(self, page, url, learner="ada", cmi=None, name="package"):
        self.page, cmi = page, cmi or {"core": {}}
        kept = {key: cmi["core"].get(key) for key in ("lesson_location", "lesson_status", "score")}
        core = {key: value for key, value in kept.items() if value} | {"student_id": learner}
        page.goto(url)
        given = {"core": core, "suspend_data": cmi.get("suspend_data", "")}
        page.evaluate(LAUNCH, [given, name and f"{name}/index.html"])
        self.launcher = page.frame_locator("iframe")
        self.course = self.launcher.frame_locator("#course")
        self.notices = self.launcher.locator("#notices")
        if name:
            self.course.locator("h1").wait_for()

    def committed(self, test="true"):
        """What the platform holds, once that passes a test of `cmi`."""
        latest = f"() => commits.slice(-1).find((cmi) => {test})"
        return self.page.wait_for_function(latest).json_value()

    def leave(self):
        self.page.evaluate("document.querySelector('iframe').src = 'about:blank'")
        self.page.wait_for_function("API.isTerminated()")
        assert self.page.evaluate("errors") == []
        return self.committed()
