// Plays the lesson's stored machine from the press until Python is there to take it over.
// The build puts TABLE above this, and it has all the rules. This comes before page.js, which uses it.
/* global TABLE, byId, player, config, effects, audio, pressed, worker, tell */
/* exported HeadStart */

class HeadStart {
  static #folder = document.currentScript.src;
  static #files;

  // Gives the compiled core, its memory at switch-on and the lesson's difference from that; or null.
  static fetch() {
    const urls = [...TABLE.files.map((it) => new URL(it, this.#folder)), config.headStart.file];
    const inflate = ({ body }) => new Response(body.pipeThrough(new DecompressionStream("deflate")));
    const [core, ...rest] = urls.map(async (url) => inflate(await fetch(url)).arrayBuffer());
    return Promise.all([core.then(WebAssembly.instantiate), ...rest]).catch(() => null);
  }

  static files = () => (this.#files ??= this.fetch());

  held = []; // events that wait for Python, or for the files
  run = { paused: false, muted: false, due: null, next_sample: null, sounded: false, posted: null };
  inView = { player: true };

  begin([{ instance }, switchedOn, difference]) {
    [this.core, this.memory] = [instance.exports, instance.exports.memory.buffer];
    const [bytes, words] = [new Uint8Array(this.memory), new Int32Array(this.memory)];
    this.read = (name) => words[TABLE.at[name] / 4];
    this.restart = () => {
      bytes.set(new Uint8Array(switchedOn));
      new Uint8Array(difference).forEach((byte, place) => (bytes[place] ^= byte));
      config.headStart.chance.forEach((place) => (bytes[place] ^= Math.random() * 256));
      this.set({ paused: false });
    };
    this.restart();
    delete player.dataset.busy;
    this.held.splice(0).forEach((event) => this.hear(...event));
  }

  // Stops, and gives the events that tell Python of everything so far.
  end() {
    clearTimeout(this.timer);
    if (!this.core) return this.held;
    const details = { ...this.run, ...config.headStart.forPython };
    const state = Promise.resolve(this.memory.slice(0, TABLE.at.stateEnd));
    return [["take_over", details, state], ...this.held];
  }

  nameOf = ([type, { message }]) => (message ? `host ${message.type}` : type);
  behind = () => this.held.some((event) => TABLE.inOrder.includes(this.nameOf(event)));

  hear(type, details = {}, bytes = undefined) {
    const name = this.nameOf([type, details]);
    if ("visible" in details) this.see(details);
    if (TABLE.passedOn.includes(name)) return tell(type, details);
    if (this.core && this.act(name, details)) return;
    this.held.push([type, details, bytes]);
    if (this.core) player.dataset.busy = "";
  }

  // Does what needs no Python, and says whether that is the end of the event.
  act(name, { key, code, keys, finger = code || key, x, y, ...down }) {
    const { buttons, squares } = config.headStart;
    const isHit = ([left, top, right, bottom]) => left <= x && x < right && top <= y && y < bottom;
    const paused = { pause: !this.run.paused, "host pause": true, "host run": false }[name];
    if (paused !== undefined) return this.set({ paused });
    if (name === "mute") return this.set({ muted: !this.run.muted });
    if (name === "blur" || key === "Meta") this.core.release_keys(TABLE.everyFinger);
    if (name === "key_up" || name === "lift") this.core.release_keys(this.number(finger));
    if (worker && this.behind()) return false;
    if (["run", "reset", "host reset"].includes(name)) this.restart();
    else if (name === "key_down") this.press(this.strokesOf(key, code, down), finger);
    else if (name === "point") this.press(squares.find(isHit)?.at(-1));
    else if (Object.hasOwn(buttons, keys)) this.press(buttons[keys], finger ?? "");
    else return ["blur", "key_up", "lift"].includes(name);
    return true;
  }

  strokesOf(key, code, { repeat, ctrl, alt, meta, alt_graph }) {
    const letter = new RegExp(TABLE.byPlace, "u").test(key) ? TABLE.places[code] : key;
    const [modifiers, ...strokes] = Object.hasOwn(TABLE.keys, letter) ? TABLE.keys[letter] : [];
    return !repeat && (modifiers >> (8 * ctrl + 4 * alt + 2 * meta + alt_graph)) & 1 ? strokes : [];
  }

  // As `finger_number`, so that Python can lift a finger that went down here.
  number = (finger) => [...finger].reduce((n, it) => (n * 131 + it.codePointAt()) % 0x7fffffff, 0) + 1;

  press(strokes = [], finger = undefined) {
    const [left, right, frames] = strokes[0] ?? [];
    if (finger === undefined || strokes.length !== 1 || frames) {
      return strokes.forEach((stroke) => this.core.type_keys(...stroke));
    }
    this.core.press_keys(this.number(finger), left, right);
    if (!finger) this.core.release_keys(this.number(finger));
  }

  see({ id, visible }) {
    if (id) this.inView[id] = visible;
    if (this.core) this.set({});
  }

  set(changes) {
    const { paused, muted } = Object.assign(this.run, changes);
    const still = paused || document.hidden || !Object.values(this.inView).includes(true);
    byId("pause-label").textContent = config.headStart.words[paused ? "resume" : "pause"];
    byId("pause").toggleAttribute("data-paused", paused);
    byId("mute").setAttribute("aria-pressed", muted);
    player.dataset.state = still ? "paused" : "running";
    clearTimeout(this.timer);
    if (still) this.run.due = this.run.next_sample = null;
    else this.timer = setTimeout(() => this.tick());
    return true;
  }

  tick() {
    const { core, run, read } = this;
    const now = performance.now();
    run.due = Math.max(run.due ?? now, now - TABLE.mostOwed);
    for (; run.due <= now + 1; run.due += TABLE.frame) {
      if (core.run_frame()) player.dataset.busy = "";
      else this.sound();
      if (read("frames") % TABLE.lookEvery === 1 || "busy" in player.dataset) this.look();
    }
    if (read("frames") >= TABLE.unshown && core.draw()) {
      const rows = ["top", "bottom"].map((it) => TABLE.at.pixels + read(it) * TABLE.rowBytes);
      effects.picture({ top: read("top"), pixels: this.memory.slice(...rows) });
    }
    this.timer = setTimeout(() => this.tick(), run.due - performance.now());
  }

  sound() {
    const { run, read } = this;
    if (read("silent") || run.muted || !(audio || pressed)) return (run.next_sample = null);
    const now = audio ? audio.currentTime : 0;
    const lead = run.next_sample / TABLE.rate - now;
    const follows = TABLE.leastLead < lead && lead < TABLE.mostLead;
    if (!follows) run.next_sample = Math.round((now + TABLE.lead) * TABLE.rate);
    const samples = this.memory.slice(TABLE.at.samples, TABLE.at.samples + 2 * read("count"));
    effects.sound({ when: run.next_sample / TABLE.rate, rate: TABLE.rate, samples });
    [run.next_sample, run.sounded] = [run.next_sample + read("count"), true];
  }

  look() {
    this.core.read_text();
    const text = new TextDecoder("utf-16").decode(this.memory.slice(TABLE.at.text, TABLE.at.textEnd));
    if (byId("screen-text").textContent !== text) byId("screen-text").textContent = text;
    // Only Python can put a report into words, or say whether what is held will end the wait.
    if (this.read("err_nr") !== TABLE.noReport || this.behind()) return;
    const message = { type: "screen", text, waiting: Boolean(this.read("waiting")), report: null };
    if (JSON.stringify(message) === JSON.stringify(this.run.posted)) return;
    effects.post({ message: (this.run.posted = message) });
  }
}
