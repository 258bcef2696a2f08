"""A learning platform for a SCORM package: a page whose API is the npm package scorm-again."""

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
  API.LMSCommit = (nothing) => {
    commits.push(API.renderCMIToJSONObject().cmi);
    return commit(nothing);
  };
  if (address) document.querySelector("iframe").src = address;
}"""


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
