// The keys under which a course's pages store a learner's work: see docs/player.md.
// The course's own pages and the SCORM launcher both use this file.
/* exported CourseKeys, earlierKey, parseJson, PROGRAM */
"use strict";

// The end of a draft's key, after its lesson's folder.
const PROGRAM = /^(opened\/.*|[^/]*):[0-9a-f]{8}$/s;

// Tells one course's keys from all others. Sharing the start of a path is not enough, since another
// course may be in a folder below, so a key has to name one of this course's own lessons.
class CourseKeys {
  // `root` is the path of the course. `folders` are its lessons' paths from there, each ending in /.
  constructor(root, folders) {
    this.root = root;
    this.folders = new Set(folders);
  }

  // Splits a key into `prefix`, `folder` and `program`, or gives null if it is not this course's.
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

  // This course's keys in storage that have this prefix, each as `parse` gives it.
  stored(prefix) {
    const parsed = Object.keys(localStorage).sort().map((key) => this.parse(key));
    return parsed.filter((parts) => parts?.prefix === prefix);
  }
}

// The key for keeping a text as an earlier version. `path` is its draft's key without the prefix.
function earlierKey(prefix, cause, text, path) {
  return `${prefix}${Date.now()}:${cause}:${crc32(text)}:${path}`;
}

// Gives null for anything that is not JSON.
function parseJson(json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

function crc32(text) {
  let sum = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return (~sum >>> 0).toString(16).padStart(8, "0");
}
