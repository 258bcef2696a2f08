// The LMS's side of a SCORM 1.2 package: finding its API, and making sure that values reach it.

// Stand-ins for an unset value, for the fields in which the LMS would refuse "".
const UNSET = { "core.lesson_status": "browsed", "core.session_time": "00:00:00" };
const READ_AT_START = ["core.lesson_status", "core.lesson_location", "core.score.raw", "suspend_data"];

function findApi(/** @type {any} */ from, openers = 4) {
  for (let at = from; ; at = at.parent) {
    try {
      if (at.API?.LMSInitialize) return at.API;
    } catch {
      // This window has another origin, but its parent may still have ours.
    }
    if (at.parent && at.parent !== at) continue;
    return openers && at.opener && findApi(at.opener, openers - 1);
  }
}

// One session with the LMS. Names are those of its data model, without "cmi.".
export class Lms {
  #api = findApi(window);
  #failed = false; // Whether the last commit failed.

  constructor() {
    this.found = Boolean(this.#api);
    this.open = this.found && this.#call("LMSInitialize", "");
    const get = (name) => (this.open ? String(this.#api.LMSGetValue(`cmi.${name}`) ?? "") : "");
    this.learner = get("core.student_id");
    // The values that the LMS has committed. LMSGetValue would also return those that it failed to.
    this.stored = Object.fromEntries(READ_AT_START.map((name) => [name, get(name)]));
    if (this.stored["core.lesson_status"] === "not attempted") this.stored["core.lesson_status"] = "";
  }

  // Sets the values and commits them. Returns whether the LMS has stored them all.
  commit(values) {
    // Moodle sends only what differs from the last commit, even if that failed. So the values that
    // were lost are first committed as the LMS has them, which makes them changes again.
    if (this.#failed) {
      const lost = Object.keys(values).filter((name) => String(values[name]) !== this.stored[name]);
      lost.forEach((name) => this.#set(name, this.stored[name] || (UNSET[name] ?? "")));
      this.#call("LMSCommit", "");
    }
    const accepted = Object.keys(values).filter((name) => this.#set(name, values[name]));
    this.#failed = !this.#call("LMSCommit", "");
    if (this.#failed) return false;
    accepted.forEach((name) => (this.stored[name] = String(values[name])));
    return accepted.length === Object.keys(values).length;
  }

  finish() {
    if (this.open) this.#call("LMSFinish", "");
    this.open = false;
  }

  #set = (name, value) => this.#call("LMSSetValue", `cmi.${name}`, String(value));

  #call(method, ...values) {
    try {
      return String(this.#api[method](...values)) === "true";
    } catch {
      return false; // An LMS may throw when the network is down.
    }
  }
}
