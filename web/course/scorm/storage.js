// Makes sure that a SCORM package's pages find only the current learner's work in storage.
// The pages key it by their path, and know nothing of learners. So the launcher puts other learners'
// keys aside, and brings the course's keys over from any path that an earlier upload had.

import { decodeDraft, earlierKey, parseJson } from "../../player/drafts.js";
import { CourseKeys } from "../keys.js";

const [OWNER, COURSE, ASIDE] = ["owner", "course", "aside"].map((kind) => `runhere-scorm:1:${kind}:`);
const TIMES = "runhere:times:1:";

const asideFor = (learner) => `${ASIDE}${learner}:`;
const ownerOf = (root) => (localStorage.getItem(OWNER + root) ?? "").split(" ")[0];
const packageRoots = () =>
  Object.keys(localStorage).filter((key) => key.startsWith(OWNER)).map((key) => key.slice(OWNER.length));

// Moodle's path names the activity, and then the package's revision. Elsewhere this is undefined.
const activityOf = (root) => root.match(/^(.*\/mod_scorm\/content\/)\d+\//)?.[1];

// The storage keys of one package. Any method throws if storage is full or not allowed.
export class CourseStorage {
  constructor(config, learner) {
    this.config = config;
    this.learner = encodeURIComponent(learner);
    this.root = new URL(config.site, location.href).pathname;
    this.timesKey = TIMES + this.root;
  }

  // Whether the keys that the pages use no longer belong to this learner.
  get displaced() {
    return localStorage.getItem(OWNER + this.root) !== this.learner;
  }

  get hasAnotherOwner() {
    return this.displaced && localStorage.getItem(OWNER + this.root) !== null;
  }

  // Puts the last learner's keys aside, and brings back ours.
  claim() {
    if (ownerOf(this.root) !== this.learner) this.putAside(this.root);
    localStorage.setItem(OWNER + this.root, this.learner);
    const { title, lessons } = this.config;
    localStorage.setItem(COURSE + this.root, JSON.stringify({ title, lessons: lessons.map(({ code }) => code) }));
    this.bringBack();
  }

  // Moves every learner's work from the course's earlier uploads, the latest upload first.
  takeOverEarlierUploads() {
    const roots = packageRoots();
    roots.sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
    for (const root of roots.filter((each) => each !== this.root && this.isSameCourse(each))) {
      this.putAside(root);
      for (const { aside, key } of this.keysAt(root).filter((each) => each.aside)) {
        this.move(aside + key, aside, key.replace(root, () => this.root));
      }
      [OWNER, COURSE].forEach((prefix) => localStorage.removeItem(prefix + root));
      this.bringBack();
    }
  }

  isSameCourse(root) {
    if (activityOf(root) || activityOf(this.root)) return activityOf(root) === activityOf(this.root);
    const earlier = parseJson(localStorage.getItem(COURSE + root));
    if (!Array.isArray(earlier?.lessons)) return this.fitsOurLessons(root);
    const still = this.config.lessons.filter(({ code }) => earlier.lessons.includes(code));
    return earlier.title === this.config.title && 2 * still.length > earlier.lessons.length;
  }

  // Recognises a package that left no record of its course. Most of its keys must be for
  // lessons of ours, and at least one must be a draft of exactly the program that we have.
  fitsOurLessons(root) {
    const [course, stored] = [new CourseKeys(root, this.config.folders), this.keysAt(root)];
    const work = stored.map(({ key }) => key).filter((key) => key !== TIMES + root);
    const ours = work.filter((key) => course.parse(key));
    const { lessons, keys } = this.config;
    const drafts = lessons.map(({ folder, program }) => keys.draft + root + folder + program);
    return 2 * ours.length >= work.length && drafts.some((key) => ours.includes(key));
  }

  // The keys under a path, even of lessons that have since gone, but not those of another package
  // that lies below it. For a key that is put aside, `aside` is what comes before it.
  keysAt(root) {
    const below = packageRoots().filter((other) => other !== root && other.startsWith(root));
    const isUnder = (key, path) => key.startsWith("runhere:") && key.startsWith(path, key.indexOf("/"));
    const split = Object.keys(localStorage).map((stored) => {
      const aside = stored.startsWith(ASIDE) ? stored.slice(0, stored.indexOf(":", ASIDE.length) + 1) : "";
      return { aside, key: stored.slice(aside.length) };
    });
    return split.filter(({ key }) => isUnder(key, root) && !below.some((other) => isUnder(key, other)));
  }

  putAside(root) {
    const owner = ownerOf(root);
    localStorage.setItem(OWNER + root, `${owner} leaving`); // This stops any launcher that they have open.
    for (const { aside, key } of this.keysAt(root)) {
      if (!aside) this.move(key, asideFor(owner), key);
    }
  }

  bringBack() {
    for (const { aside, key } of this.keysAt(this.root)) {
      if (aside === asideFor(this.learner)) this.move(aside + key, "", key);
    }
  }

  // Moves a value to `aside + key`. One that is there already stays, and a draft that differs from
  // it becomes an earlier version.
  move(from, aside, key) {
    const { draft, earlier } = this.config.keys;
    const [value, there] = [localStorage.getItem(from), localStorage.getItem(aside + key)];
    localStorage.removeItem(from); // first, so that a move needs no room for a second copy
    try {
      if (there === null) localStorage.setItem(aside + key, value);
      else if (there !== value && key.startsWith(draft)) {
        const text = decodeDraft(value, this.config.draftVersions)?.text ?? value;
        localStorage.setItem(aside + earlierKey(earlier, "lms", text, key.slice(draft.length)), text);
      }
    } catch (error) {
      localStorage.setItem(from, value);
      throw error;
    }
  }
}
