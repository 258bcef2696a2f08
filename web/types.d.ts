// The shapes that the site's builder and the page's Python share with the scripts.

/** A player's settings, from `LessonContent.config`. Its addresses are relative to the page. */
interface Config {
  /** Only Python reads this: it is a `PageLesson`. */
  lesson: unknown;
  /** The lesson's program, or "" if the player has none of its own. */
  program: string;
  /** The lesson's folder. */
  home: string;
  /** The page that has the listing, if this one has not. */
  listedAt: string;
  worker: string;
  headStart: HeadStartConfig | null;
  preload: boolean;
  startsItself: boolean;
  /** Whether the listing is shown unless the page is in an iframe. */
  ideAlone: boolean;
  /** A regular expression for the keys that the program takes from the browser. */
  keys: string;
  storageKeys: StorageKeys;
  /** The types of the events that are not repeated to a Python that is started again. */
  outdated: string[];
  gamepad: { keys: string; buttons: number[]; axis: number; sign: number }[];
  deadZone: number;
  sampleRate: number;
  /** The most bytes that a program's file may have. */
  largest: number;
  words: Record<string, string>;
  // These four are in milliseconds.
  patience: number;
  longPress: number;
  headroom: number;
  confirmation: number;
}

/** A `<run-here>` element, as Python's `PageElement` declares it. */
interface PageElement {
  folder: string;
  mark: string;
  text: string | null;
  classes: string[];
  language: string;
  buttons: string;
  pad: string;
  keys: string;
}

/** What one lesson's head start needs, from `lessons_table`. */
interface HeadStartConfig {
  /** The core, its memory at switch-on, the shared table, and the lesson's machine. */
  files: string[];
  /** The options in an address that only Python can obey. */
  options: string[];
  randomPlaces: number[];
  forPython: object;
  buttons: Record<string, Stroke[]>;
  squares: [left: number, top: number, right: number, bottom: number, strokes: Stroke[]][];
  /** A game's moves: a square's label has gone from its place in the text, since a prompt was shown. */
  moves: [place: number, label: string, prompt: string, words: string][];
  worthSaying: string;
  /** A headline for each harmless report, by its ERR_NR, and one for any `error`. */
  endings: Record<string, string>;
  /** Whether running the program completes its lesson. */
  completes: boolean;
  words: Record<string, string>;
}

/** The keys to press in each half of the keyboard, and for how many frames. */
type Stroke = [left: number, right: number, frames: number];

/** How each kind of key in the browser's storage begins. */
type StorageKeys = { done: string; draft: string; earlier: string; answer: string };

/** An event for Python. `player/protocol.py` declares the types and their details. */
type PlayerEvent = [type: string, details?: Record<string, any>, bytes?: Promise<ArrayBuffer | Uint8Array>];

/** Python's answer to one event. */
interface Reply {
  /** `what` is a property, or "@" and an attribute. */
  updates: [id: string, what: string, value: any][];
  effects: { type: string }[];
  /** When Python wants the next tick, by the page's clock. */
  wake: number | null;
}

/** The function that performs each of Python's effects, by its type. */
type Effects = Record<string, (effect: any) => void>;

/** An element of the player's markup, which may be a field, a canvas or any other kind. */
type Control = HTMLElement & Record<string, any>;

// The builder writes each of these constants above the one script that uses it.
declare const BUILD: { files: Record<string, { folder: string; size: number }>; lock: object };
declare const COURSE: Record<string, any> & { keys: StorageKeys; lessons: Record<string, string> };
declare const HAND_IN: Record<"exercises" | "nameKey" | "linkPrefix", string> & { longestName: number; words: Record<string, string> };
declare const KIT: { markup: string; style: string; runtime: string; storedFolder: string; storesSnippets: boolean };
declare const ROW: Record<"markup" | "style" | "player" | "draftPrefix", string> & { sampleRate: number; words: Record<string, string> };
declare const SEARCH: { index: string; mostResults: number; spacedKeywords: string[]; words: Record<string, string> };
declare const SELECTORS: Record<"block" | "decoration" | "row" | "wrapper", string>;
declare const HASHES: Record<string, string>;

interface Navigator {
  audioSession?: { type: string };
  connection?: { saveData: boolean };
}
