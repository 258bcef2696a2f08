// Plays the lesson's stored machine from the press until Python is there to take it over.
// All that it knows of the Spectrum is in a table, which course/head_start/tables.py makes.

/** @import { Player } from "./player.js" */
import { EarlyNarrator } from "./early-narrator.js";

/** Fetches and unpacks the files that `HeadStartConfig` lists. Gives null if any is missing. */
export async function loadHeadStart(/** @type {string[]} */ addresses) {
  const inflate = async (address) => {
    const { body } = await fetch(address);
    return new Response(body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  };
  try {
    const [core, ...others] = addresses.map(inflate);
    const compiled = core.then((bytes) => WebAssembly.instantiate(bytes));
    const [{ instance }, switchedOn, table, difference] = await Promise.all([compiled, ...others]);
    return {
      core: /** @type {any} */ (instance.exports),
      table: JSON.parse(new TextDecoder().decode(table)),
      switchedOn: new Uint8Array(switchedOn),
      difference: new Uint8Array(difference),
    };
  } catch {
    return null;
  }
}

/** The same number as `finger_number` gives, so that Python can lift a finger that went down here. */
function fingerNumber(/** @type {string} */ finger) {
  return [...finger].reduce((number, letter) => (number * 131 + letter.codePointAt(0)) % 0x7fffffff, 0) + 1;
}

export class HeadStart {
  /** @type {PlayerEvent[]} The events that wait for Python, or for the files. */
  held = [];
  /** How the run stands, in the fields of Python's `TakeOver`. */
  run = { paused: false, muted: false, due: null, next_sample: null, sounded: false, posted: null };
  #player;
  #config;
  #files;
  #core;
  #table;
  #timer;
  #lastSquare;
  #narrator;
  #inView = { player: true };

  constructor(/** @type {Player} */ player) {
    this.#player = player;
    this.#config = player.config.headStart;
    this.#narrator = new EarlyNarrator(player.view, this.#config);
  }

  begin(/** @type {Awaited<ReturnType<loadHeadStart>>} */ files) {
    this.#files = files;
    this.#core = files.core;
    this.#table = files.table;
    this.restart();
    this.#player.view.player.toggleAttribute("data-completed", this.#config.completes);
    this.reconsiderHeld();
    this.#show();
  }

  /** @returns {PlayerEvent[]} Stops, and gives the events that tell Python of everything so far. */
  end() {
    clearTimeout(this.#timer);
    if (!this.#core) return this.held;
    const state = Promise.resolve(this.#copy(0, this.#table.at.stateEnd));
    return [["take_over", { ...this.run, ...this.#config.forPython }, state], ...this.held];
  }

  /** Acts on an event, or holds it for Python, or does both. */
  send(/** @type {PlayerEvent} */ ...event) {
    if (!this.#core) {
      this.held.push(event);
      return;
    }
    const [type, details = {}] = event;
    const { session } = this.#player.startup;
    const action = this.#actionOf(event);
    if ("visible" in details) {
      if (details.id) this.#inView[details.id] = details.visible;
      this.#show();
    }
    if (action === "tell") return session?.send(...event);
    if (action === "ignore" || (action === "type" && !session)) return;
    // A button that seemed to do nothing is pressed again, which must not undo the first press.
    if (action === "wait" && details.do && this.held.some(([other]) => other === type)) return;
    // Whatever starts a program takes the place of a try that has yet to start.
    if (action === "restart" || action === "try") this.held = this.held.filter((other) => this.#actionOf(other) !== "try");

    const isOurs = action in this;
    const mustQueue = this.#isQueueing();
    if (isOurs && (!mustQueue || this.#table.urgent.includes(action))) this[action](details);
    if (mustQueue && action === "togglePause") {
      // Python is told of the outcome in its turn, since what is held ahead of it might end a pause.
      this.held.push(["host_message", { message: { type: this.run.paused ? "pause" : "run" } }]);
    } else if (!isOurs || (mustQueue && action !== "mute")) {
      this.held.push(event);
    }
    this.#show();
  }

  /** Goes through the held events again, once the files have come or Python has failed. */
  reconsiderHeld() {
    this.held.splice(0).forEach((event) => this.send(...event));
  }

  #actionOf(/** @type {PlayerEvent} */ [type, { message, keys, link } = {}]) {
    const { actions } = this.#table;
    if (link) return "wait";
    if (message) return actions[`host ${message.type}`] ?? "ignore";
    if (keys !== undefined && !Object.hasOwn(this.#config.buttons, keys)) return "type";
    return actions[type] ?? "wait";
  }

  /** Whether a held event, such as a paste, makes all that follow wait behind it. */
  #isQueueing() {
    return this.held.some((event) => this.#table.leading.includes(this.#actionOf(event)));
  }

  // The actions, by the names that the table gives them

  restart() {
    const memory = new Uint8Array(this.#core.memory.buffer);
    memory.set(this.#files.switchedOn);
    this.#files.difference.forEach((byte, place) => (memory[place] ^= byte));
    this.#config.randomPlaces.forEach((place) => (memory[place] ^= Math.random() * 256));
    this.run.paused = false;
    this.run.due = null;
    this.#narrator.restart();
  }

  pause = () => (this.run.paused = true);
  resume = () => (this.run.paused = false);
  togglePause = () => (this.run.paused = !this.run.paused);
  mute = () => (this.run.muted = !this.run.muted);
  lift = ({ code, key, finger = code || key }) => this.#core.release_keys(fingerNumber(finger));
  liftAll = () => this.#core.release_keys(this.#table.everyFinger);
  button = ({ keys, finger = "" }) => this.#press(this.#config.buttons[keys], finger);

  keyDown({ key, code, repeat, ctrl, alt, meta, alt_graph }) {
    const table = this.#table;
    const letter = new RegExp(table.byPlace, "u").test(key) ? table.places[code] : key;
    // A key's entry starts with a bit for each state of the modifiers in which it types.
    const [typingStates = 0, ...strokes] = Object.hasOwn(table.keys, letter) ? table.keys[letter] : [];
    const modifierState = 8 * ctrl + 4 * alt + 2 * meta + alt_graph;
    if (key === table.liftsAll) this.liftAll();
    if (typingStates & (1 << modifierState) && !repeat) this.#press(strokes, code || key);
  }

  point({ x, y, clicks }) {
    const { squares } = this.#config;
    const square = squares.find(([left, top, right, bottom]) => left <= x && x < right && top <= y && y < bottom);
    const isDoubleClick = clicks > 1 && square === this.#lastSquare;
    this.#lastSquare = square;
    if (square && !isDoubleClick && !this.#hasReport()) this.#type(square[4]);
  }

  #press(/** @type {Stroke[]} */ strokes, /** @type {string} */ finger) {
    const [left, right, frames] = strokes[0] ?? [];
    if (strokes.length !== 1 || frames) return this.#type(strokes);
    this.#core.press_keys(fingerNumber(finger), left, right);
    if (!finger) this.#core.release_keys(fingerNumber(finger));
  }

  #type(/** @type {Stroke[]} */ strokes) {
    strokes.forEach((stroke) => this.#core.type_keys(...stroke));
  }

  // The core's memory

  /** The value of one of the core's whole-number fields. */
  read(/** @type {string} */ name) {
    return new Int32Array(this.#core.memory.buffer, this.#table.at[name], 1)[0];
  }

  #copy(start, end) {
    return this.#core.memory.buffer.slice(start, end);
  }

  #hasReport() {
    return this.read("err_nr") !== this.#table.noReport;
  }

  // What is seen and heard

  #show() {
    const { view } = this.#player;
    const { run } = this;
    const isStill = run.paused || document.hidden || !Object.values(this.#inView).includes(true);
    view.byId("pause-label").textContent = this.#config.words[run.paused ? "resume" : "pause"];
    view.byId("pause").toggleAttribute("data-paused", run.paused);
    view.byId("mute").setAttribute("aria-pressed", String(run.muted));
    view.flags.state = isStill ? "paused" : "running";
    view.player.toggleAttribute("data-busy", this.held.length > 0 || this.read("held_at") > 0);
    clearTimeout(this.#timer);
    if (isStill) run.due = run.next_sample = null;
    else this.#timer = setTimeout(() => this.tick());
  }

  /** Runs the frames that are due, and sets a timer for the next. */
  tick() {
    const { run } = this;
    const core = this.#core;
    const table = this.#table;
    const now = performance.now();
    run.due = Math.max(run.due ?? now, now - table.mostOwed);
    for (; run.due <= now + 1; run.due += table.frame) {
      if (!core.run_frame()) this.#playSound();
      if (this.read("frames") % table.lookEvery === 1) this.#showText();
    }
    const needsPython = this.read("held_at") > 0; // The program has come to LOAD or SAVE.
    if (needsPython) {
      this.#player.view.flags.busy = "";
      core.repaint();
      this.#showText();
    }
    if ((this.read("frames") >= table.unshown || needsPython) && core.draw()) {
      const [start, end] = ["top", "bottom"].map((edge) => table.at.pixels + this.read(edge) * table.rowBytes);
      this.#player.output.effects.picture({ top: this.read("top"), pixels: this.#copy(start, end) });
    }
    const rest = this.read("waiting") && this.read("silent") ? table.rest : 0; // Any event ends the rest.
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.tick(), run.due + rest - performance.now());
  }

  #playSound() {
    const { run } = this;
    const { speaker } = this.#player;
    const { at, rate, lead, leastLead, mostLead } = this.#table;
    const now = speaker.time;
    if (this.read("silent") || run.muted || now === null) {
      run.next_sample = null;
      return;
    }
    const ahead = run.next_sample / rate - now;
    const start = leastLead < ahead && ahead < mostLead ? run.next_sample : Math.round((now + lead) * rate);
    const count = this.read("count");
    speaker.play(start / rate, rate, this.#copy(at.samples, at.samples + 2 * count));
    run.next_sample = start + count;
    run.sounded = true;
  }

  #showText() {
    const { at } = this.#table;
    const shown = this.#player.view.byId("screen-text");
    this.#core.read_text();
    const text = new TextDecoder("utf-16").decode(this.#copy(at.text, at.textEnd));
    if (shown.textContent !== text) shown.textContent = text;
    const { endings } = this.#config;
    const headline = this.#hasReport() ? (endings[this.read("err_nr")] ?? endings.error).replace("{line}", String(this.read("err_line"))) : "";
    this.#narrator.showEnding(headline);
    if (this.read("waiting")) this.#narrator.announce(text, headline, this.#table.notWords);
    // Only Python can put a report into words, or say whether what is held will end the wait.
    if (this.#hasReport() || this.#isQueueing()) return;
    const message = { type: "screen", text, waiting: Boolean(this.read("waiting")), report: null };
    if (JSON.stringify(message) === JSON.stringify(this.run.posted)) return;
    this.run.posted = message;
    this.#player.options.post?.(message);
  }
}
