// The keys under which a course's pages store a learner's work.
// The course's own pages and the SCORM launcher both use this file.

import { PROGRAM } from "../player/drafts.js";

// Picks out one course's storage keys. Sharing the start of a path is not enough, since another
// course may be in a folder below, so a key has to name one of this course's own lessons.
export class CourseKeys {
  // `root` is the path of the course. `folders` are its lessons' paths from there, each ending in /.
  constructor(root, folders) {
    this.root = root;
    this.folders = new Set(folders);
  }

  // Splits a key into `prefix`, `folder` and `program`, or returns null if it is not this course's.
  // The program is empty in a key that is about a whole lesson, such as a tick's.
  parse(key) {
    const start = key.indexOf("/");
    if (!key.startsWith("runhere:") || !key.startsWith(this.root, start)) return null;
    const path = key.slice(start + this.root.length);
    for (let end = path.indexOf("/") + 1; end > 0; end = path.indexOf("/", end) + 1) {
      const [folder, program] = [path.slice(0, end), path.slice(end)];
      if (this.folders.has(folder) && (program === "" || PROGRAM.test(program))) {
        return { key, prefix: key.slice(0, start), folder, program };
      }
    }
    return null;
  }

  // This course's keys in storage whose prefix begins so, each as `parse` gives it.
  stored(prefix) {
    const parsed = Object.keys(localStorage).sort().map((key) => this.parse(key));
    return parsed.filter((parts) => parts?.prefix.startsWith(prefix));
  }
}
