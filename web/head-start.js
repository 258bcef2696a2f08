// Plays the lesson's stored machine from the press until Python is there to take it over.
// The build puts TABLE above this: see author/head_start/tables.py. It is page/python.js that makes one.
/* global TABLE */

class HeadStart {
  static #shared = TABLE.files.map((name) => new URL(name, document.currentScript.src));
  static #files;

  // Gives the compiled core, its memory at switch-on and the lesson's difference from that; or null.
  static files() {
    const inflate = ({ body }) => new Response(body.pipeThrough(new DecompressionStream("deflate")));
    const get = async (url) => inflate(await fetch(url)).arrayBuffer();
    const all = ([core, ...rest]) => Promise.all([core.then(WebAssembly.instantiate), ...rest]);
    return (this.#files ??= all([...this.#shared, config.headStart.file].map(get)).catch(() => null));
  }

  held = []; // events that wait for Python, or for the files
  run = { paused: false, muted: false, due: null, next_sample: null, sounded: false, posted: null };
  inView = { player: true };

  begin([{ instance }, ...images]) {
    [this.core, this.memory] = [instance.exports, instance.exports.memory.buffer];
    [this.words, this.images] = [new Int32Array(this.memory), images.map((it) => new Uint8Array(it))];
    this.restart();
    this.hearAgain();
    this.show();
  }

  // Stops, and gives the events that tell Python of everything so far.
  end() {
    clearTimeout(this.timer);
    if (!this.core) return this.held;
    const state = Promise.resolve(this.memory.slice(0, TABLE.at.stateEnd));
    return [["take_over", { ...this.run, ...config.headStart.forPython }, state], ...this.held];
  }

  read = (name) => this.words[TABLE.at[name] / 4];
  part = (start, end) => this.memory.slice(start, end);
  behind = () => this.held.some((event) => TABLE.leading.includes(this.actionOf(...event)));
  hearAgain = () => this.held.splice(0).forEach((event) => this.hear(...event));

  actionOf(type, { message, keys, link }) {
    if (link) return "replace";
    if (message) return TABLE.actions[`host ${message.type}`] ?? "ignore";
    const known = keys === undefined || Object.hasOwn(config.headStart.buttons, keys);
    return known ? (TABLE.actions[type] ?? "wait") : "type";
  }

  hear(type, details = {}, bytes = undefined) {
    const action = this.actionOf(type, details);
    if ("visible" in details) this.see(details);
    if (action === "tell") return tell(type, details);
    if (action === "ignore" || (action === "type" && !worker)) return;
    // A button that seemed to do nothing is pressed again, which must not undo the first press.
    if (action === "wait" && details.do && this.held.some(([other]) => other === type)) return;
    const [able, behind] = [this.core && this[action], this.behind()];
    if (able && (!behind || TABLE.urgent.includes(action))) this[action](details);
    if (!able || (behind && action !== "mute")) this.held.push(this.again(action) ?? [type, details, bytes]);
    if (this.core) this.show();
  }

  // Python is told of the pause in its turn, since what is held ahead of it might end one.
  again(action) {
    const message = { type: this.run.paused ? "pause" : "run" };
    return this.core && action === "togglePause" ? ["host_message", { message }] : null;
  }

  // The actions

  restart() {
    const [[switchedOn, difference], bytes] = [this.images, new Uint8Array(this.memory)];
    bytes.set(switchedOn);
    difference.forEach((byte, place) => (bytes[place] ^= byte));
    config.headStart.randomPlaces.forEach((place) => (bytes[place] ^= Math.random() * 256));
    Object.assign(this.run, { paused: false, due: null });
  }

  pause = () => (this.run.paused = true);
  resume = () => (this.run.paused = false);
  togglePause = () => (this.run.paused = !this.run.paused);
  mute = () => (this.run.muted = !this.run.muted);
  lift = ({ code, key, finger = code || key }) => this.core.release_keys(this.number(finger));
  liftAll = () => this.core.release_keys(TABLE.everyFinger);
  button = ({ keys, finger = "" }) => this.press(config.headStart.buttons[keys], finger);

  keyDown({ key, code, repeat, ctrl, alt, meta, alt_graph }) {
    const letter = new RegExp(TABLE.byPlace, "u").test(key) ? TABLE.places[code] : key;
    const [modifiers, ...strokes] = Object.hasOwn(TABLE.keys, letter) ? TABLE.keys[letter] : [];
    const types = (modifiers >> (8 * ctrl + 4 * alt + 2 * meta + alt_graph)) & 1;
    if (key === TABLE.liftsAll) this.liftAll();
    if (types && !repeat) this.press(strokes, code || key);
  }

  point({ x, y, clicks }) {
    const isHit = ([left, top, right, bottom]) => left <= x && x < right && top <= y && y < bottom;
    const [last, strokes] = [this.lastSquare, config.headStart.squares.find(isHit)?.at(-1)];
    if (!(this.lastSquare = strokes) || (clicks > 1 && strokes === last)) return;
    if (this.read("err_nr") === TABLE.noReport) strokes.forEach((it) => this.core.type_keys(...it));
  }

  press(strokes, finger) {
    const [[left, right, frames] = []] = strokes;
    if (strokes.length !== 1 || frames) return strokes.forEach((it) => this.core.type_keys(...it));
    this.core.press_keys(this.number(finger), left, right);
    if (!finger) this.lift({ finger });
  }

  // As `finger_number`, so that Python can lift a finger that went down here.
  number = (finger) => [...finger].reduce((n, it) => (n * 131 + it.codePointAt()) % 0x7fffffff, 0) + 1;

  see({ id, visible }) {
    if (id) this.inView[id] = visible;
    if (this.core) this.show();
  }

  // What is seen and heard

  show() {
    const { paused, muted } = this.run;
    const still = paused || document.hidden || !Object.values(this.inView).includes(true);
    byId("pause-label").textContent = config.headStart.words[paused ? "resume" : "pause"];
    byId("pause").toggleAttribute("data-paused", paused);
    byId("mute").setAttribute("aria-pressed", muted);
    player.dataset.state = still ? "paused" : "running";
    player.toggleAttribute("data-busy", this.held.length + this.read("held_at") > 0);
    clearTimeout(this.timer);
    if (still) this.run.due = this.run.next_sample = null;
    else this.timer = setTimeout(() => this.tick());
  }

  tick() {
    const { core, run, read } = this;
    const now = performance.now();
    run.due = Math.max(run.due ?? now, now - TABLE.mostOwed);
    for (; run.due <= now + 1; run.due += TABLE.frame) {
      if (!core.run_frame()) this.sound();
      if (read("frames") % TABLE.lookEvery === 1) this.text();
    }
    if (read("held_at")) {
      player.dataset.busy = "";
      core.repaint();
      this.text();
    }
    if ((read("frames") >= TABLE.unshown || read("held_at")) && core.draw()) {
      const rows = ["top", "bottom"].map((it) => TABLE.at.pixels + read(it) * TABLE.rowBytes);
      effects.picture({ top: read("top"), pixels: this.part(...rows) });
    }
    const rest = read("waiting") && read("silent") ? TABLE.rest : 0; // any event ends it
    this.timer = setTimeout(() => this.tick(), run.due + rest - performance.now());
  }

  sound() {
    const [{ run, read }, { at, rate }] = [this, TABLE];
    if (read("silent") || run.muted || !audio) return (run.next_sample = null);
    const now = audio.currentTime;
    const lead = run.next_sample / rate - now;
    const follows = TABLE.leastLead < lead && lead < TABLE.mostLead;
    const start = follows ? run.next_sample : Math.round((now + TABLE.lead) * rate);
    const samples = this.part(at.samples, at.samples + 2 * read("count"));
    effects.sound({ when: start / rate, rate, samples });
    [run.next_sample, run.sounded] = [start + read("count"), true];
  }

  text() {
    this.core.read_text();
    const text = new TextDecoder("utf-16").decode(this.part(TABLE.at.text, TABLE.at.textEnd));
    if (byId("screen-text").textContent !== text) byId("screen-text").textContent = text;
    // Only Python can put a report into words, or say whether what is held will end the wait.
    if (this.read("err_nr") !== TABLE.noReport || this.behind()) return;
    const message = { type: "screen", text, waiting: Boolean(this.read("waiting")), report: null };
    if (JSON.stringify(message) === JSON.stringify(this.run.posted)) return;
    effects.post({ message: (this.run.posted = message) });
  }
}
