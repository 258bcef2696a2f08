// Connects a page to its Python: events go to the worker, and its replies are applied as they come.
// This is a classic script in older syntax, so that it can still say why when nothing else runs.
/* global HeadStart, TABLE */
"use strict";

const byId = (id) => document.getElementById(id);
const player = byId("player");
const config = JSON.parse(player.dataset.config);
const query = new URLSearchParams(location.search);
const absolute = (url) => new URL(url, location.href).href;
const framed = parent !== window;
const on = (target, types, listener) =>
  types.split(" ").forEach((type) => target.addEventListener(type, listener));
const isLink = () => location.hash.startsWith("#listing=");
const parsed = new Promise((resolve) => on(document, "DOMContentLoaded", resolve)); // ide.js too
let worker, queue, watchdog, slow, alarm;
let unanswered = []; // the events that this worker has been told
let asked; // for anything that needs Python, so that its failure is news
let failed; // once, so that nothing in the browser's cache is trusted
let unfetched; // why the lesson's own file did not come
let head; // the head start, for as long as it has the machine
let replies; // Python's, which wait until it has
let audio, pressed, sounding;

// Starting Python, and saying why if it does not start

function stopPython() {
  if (worker) worker.terminate();
  [worker, failed] = [null, true];
  if (player.dataset.python === "ready") unanswered = []; // one of them may have caused a crash
  delete player.dataset.python;
  clearTimeout(alarm);
  watch();
}

function fail(cause) {
  stopPython();
  if (!asked) return; // it was only warming up, and a press will try again
  byId("fault").textContent = cause;
  delete player.dataset.refused;
  if (head) {
    [player.dataset.python, byId("python-fault").textContent] = ["failed", cause];
    head.hearAgain();
  } else player.dataset.state = "error";
  effects.post({ message: { type: "error", cause } });
}

// A file that is named by its content goes when that changes, though a cached page still names it.
// Asking for the page also renews the cache's copy, which reloading an outer page might not.
async function checkOutdated() {
  const html = await (await fetch(location.href, { cache: "reload" })).text();
  const latest = JSON.parse(/data-config='([^']*)'/.exec(html)[1]);
  const same = latest.worker === config.worker && latest.lesson.file === config.lesson.file;
  byId("course-changed").hidden = same;
}

// Starts a new Python, which hears what the last never did. False if there was nothing to hear.
function startAgain() {
  stopPython();
  const unheard = unanswered.filter(([type]) => !config.outdated.includes(type));
  if (!head) [asked, player.dataset.state] = [false, "ready"];
  if (!(head || unheard.length)) return false;
  ask(!head);
  unheard.forEach((event) => tell(...event));
  return true;
}

// A busy device or a slow line cannot be told from a stall, so only the learner ends the wait.
function watch() {
  clearTimeout(watchdog);
  setSlow(false);
  if (worker && unanswered.length) watchdog = setTimeout(() => setSlow(true), config.patience);
}

function setSlow(value) {
  slow = value;
  const hidden = !(slow && asked);
  if (byId("stalled").hidden !== hidden) byId("stalled").hidden = hidden;
}

function stored() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith("runhere:"));
    return Object.fromEntries(ours);
  } catch (_) {
    return null;
  }
}

function warm() {
  if (worker || player.dataset.state === "error" || player.dataset.python === "failed") return;
  if (location.protocol === "file:") return fail(config.words.file);
  if (!(self.WebAssembly && self.Worker && self.DecompressionStream)) return fail(config.words.old);
  // The cache may hold a damaged worker, and only another address gets past that.
  const url = absolute(config.worker) + (failed ? `?again=${Date.now()}` : "");
  // A sandbox with no origin of its own can start a worker only from a data: address.
  const inline = "data:text/javascript," + encodeURIComponent(`import ${JSON.stringify(url)}`);
  try {
    worker = new Worker(self.origin === "null" ? inline : url, { type: "module" });
  } catch (_) {
    return fail(config.words.worker);
  }
  worker.onerror = () => fail(config.words.worker);
  worker.onmessage = ({ data }) => {
    if (data.failure) return fail(head ? data.failure : `${config.words.crashed} ${data.failure}`);
    if (data.progress) byId("progress").value = data.progress;
    if (data.reply) answered(data.reply);
    watch();
  };
  // The worker fetches nothing until its first event. Pyodide would crowd out the head start.
  const brief = new Promise((resolve) => setTimeout(resolve, config.headroom));
  const first = mayStartAhead() && Promise.race([HeadStart.files(), brief]);
  [queue, unanswered, replies, unfetched] = [parsed.then(() => first), [], [], ""];
  if (head) player.dataset.python = "coming";
  const [ide, editor] = [byId("ide"), byId("editor")];
  const opening = Object.assign({}, config.lesson, {
    home: absolute(config.home),
    query: Object.fromEntries(query),
    stored: stored(),
    ide: Boolean(ide && !ide.hidden),
    editor_text: editor ? editor.value : "",
    editor_owner: editor ? editor.dataset.owner : "",
  });
  if (failed) opening.listed = false;
  tell("open", opening);
  if (config.lesson.file) fetchFile(absolute(config.lesson.file), "same-origin");
  observe();
}

const warmUp = () => failed || warm();

function answered(reply) {
  // A late answer must not take the focus from someone who has gone back to the program.
  const [, { focused = "screen" } = {}] = unanswered.shift();
  const playing = document.activeElement.id === "screen" && focused !== "screen";
  if (playing) reply.effects = reply.effects.filter(({ type }) => type !== "focus");
  replies.push(reply);
  if (head) return unanswered.length || (unfetched ? fail(unfetched) : endHeadStart());
  config.headStart = null;
  replies.splice(0).forEach(apply);
  delete player.dataset.busy;
}

// `what` is "program" if the page's own is to run, and otherwise says whether anything is.
function ask(what) {
  const isFirst = !asked;
  asked = true;
  setSlow(slow);
  if (!head && (!worker || byId("progress").value < 1)) player.dataset.busy = "";
  if (what && player.dataset.state === "ready") player.dataset.state = "loading";
  warm();
  if (what === "program" && isFirst && worker && !head && mayStartAhead()) beginHeadStart();
}

// The head start

// Only Python can show a draft or an exercise's text.
function mayHoldWork() {
  const folder = new URL(absolute(config.home)).pathname;
  const isWork = (key) => /^runhere:(draft|earlier):/.test(key) && key.includes(folder);
  const shown = byId("ide") && !byId("ide").hidden;
  return shown && (byId("exercise") || Object.keys(stored() || {}).some(isWork));
}

function mayStartAhead() {
  if (!config.headStart || typeof HeadStart === "undefined" || mayHoldWork()) return false;
  return !isLink() && !TABLE.options.some((it) => query.has(it));
}

function beginHeadStart() {
  const begun = (head = new HeadStart());
  player.dataset.python = "coming";
  HeadStart.files().then((files) => head === begun && (files ? head.begin(files) : endHeadStart()));
  observe();
}

function endHeadStart() {
  const events = head.end();
  head = config.headStart = null;
  events.forEach((event) => tell(...event));
  if (worker) return;
  delete player.dataset.python;
  player.dataset.state = "error";
}

// Events in. Each waits for those before it, since a file's bytes take time to arrive.

const send = (...event) => (head ? head.hear(...event) : tell(...event));

function tell(type, details, bytes) {
  const to = worker;
  if (!to) return;
  const post = (data) => {
    const moment = { now: performance.now(), date: Date.now(), address: location.href };
    moment.audio = audio ? audio.currentTime : pressed ? 0 : null;
    const event = Object.assign({}, details, moment, { type });
    to.postMessage({ event: JSON.stringify(event), data: data && new Uint8Array(data) });
  };
  const unread = (error) => post(void (details.problem = error.message));
  if (bytes) bytes.catch(() => {});
  queue = queue.then(() => Promise.resolve(bytes).then(post, unread));
  if (unanswered.push([type, details, bytes]) === 1) watch();
}

function fetchFile(url, credentials) {
  const read = async () => {
    const response = await fetch(url, { credentials, cache: failed ? "reload" : "default" });
    if (!response.ok) throw new Error(config.words.answered.replace("{status}", response.status));
    const [reader, chunks] = [response.body.getReader(), []];
    for (let size = 0, part; size <= config.largest && !(part = await reader.read()).done; watch()) {
      size += part.value.length;
      chunks.push(part.value);
    }
    reader.cancel();
    return new Blob(chunks).arrayBuffer();
  };
  const bytes = read();
  bytes.catch(({ message }) => (unfetched = `${url.split("/").pop()}: ${message}`));
  tell("fetched", { url }, bytes);
}

function sendFile(file) {
  if (!file) return;
  if (!worker && asked) startAgain();
  ask(true);
  send("open_file", { name: file.name }, file.slice(0, config.largest + 1).arrayBuffer());
}

const observer = new IntersectionObserver((entries) =>
  entries.forEach(({ target, isIntersecting: visible }) => {
    const saving = navigator.connection && navigator.connection.saveData;
    if (visible && !saving && (config.preload || query.has("preload"))) warmUp();
    send("intersection", { id: target.id, visible });
  }),
);

function observe() {
  observer.disconnect();
  document.querySelectorAll("[data-observed]").forEach((element) => observer.observe(element));
  send("visibility", { visible: !document.hidden });
}

// Only the page can do these, and most of them only while the press lasts.
const commands = {
  retry() {
    if (config.startsItself) return startAgain() || ask(true);
    if (!startAgain()) return byId("run").click();
    if (!head) send("host_message", { message: { type: "run" } });
    byId("screen").focus();
  },
  fullscreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : player.requestFullscreen(),
  reload: () => location.reload(),
  pick: () => byId("picker").click(),
  copy({ field }, button) {
    byId(field).select();
    const copied = document.execCommand("copy"); // the newer way is closed to iframes and HTTP
    const status = button.nextElementSibling;
    button.focus();
    status.textContent = copied ? config.words.copied : config.words.uncopied;
    clearTimeout(status.timer);
    status.timer = setTimeout(() => (status.textContent = ""), config.confirmation);
  },
};

on(document, "click", (event) => {
  const { target, detail, clientX, clientY } = event;
  const data = dataOf(event, "[data-do], [data-key]");
  if (data.key && !detail) send("tap", { keys: data.key });
  if (commands[data.do]) return commands[data.do](data, target.closest("button"));
  if (!data.do) return;
  ask(data.do === "run" ? "program" : data.starts !== undefined);
  if (data.do === "run") byId("screen").focus();
  const box = target.getBoundingClientRect();
  const details = { x: (clientX - box.x) / box.width, y: (clientY - box.y) / box.height };
  const form = target.closest("[data-form]");
  if (form) form.querySelectorAll("[name]").forEach(({ name, value }) => (details[name] = value));
  send(data.do, Object.assign(details, data, { focused: document.activeElement.id }));
});

const dataOf = ({ target }, selector) =>
  ((target.closest && target.closest(selector)) || { dataset: {} }).dataset;

// Keys are the program's unless a field, a button or the rest of the page has a use for them.
function forProgram({ target, key }) {
  if (!(worker || head) || /ready|error/.test(player.dataset.state)) return false;
  if (!dataOf({ target }, "[data-keys], #ide").keys) return false;
  if (target.matches("[type=range]")) return !/^(Arrow|Page|Home|End)/.test(key);
  if (target.matches("select, textarea, input:not([type=checkbox], [type=radio])")) return false;
  return !(/^( |Enter)$/.test(key) && target.matches("button, a, input, summary"));
}

on(document, "keydown", (event) => {
  const { key, code = "", repeat, ctrlKey: ctrl, altKey: alt, metaKey: meta } = event;
  if (!(key && forProgram(event))) return;
  if (!(ctrl || alt || meta) && new RegExp(config.keys, "u").test(key)) event.preventDefault();
  const alt_graph = event.getModifierState("AltGraph");
  send("key_down", { key, code, repeat, ctrl, alt, meta, alt_graph });
});
on(document, "keyup", ({ key = "", code = "" }) => send("key_up", { key, code }));
on(document, "pointerdown", (event) => {
  const { key } = dataOf(event, "[data-key]");
  if (key) send("touch", { finger: `pointer ${event.pointerId}`, keys: key });
});
on(document, "contextmenu", (event) => dataOf(event, "[data-key]").key && event.preventDefault());
// A control that was clicked must not keep the focus, or it would take the program's next Enter.
on(document, "click", ({ target, detail }) => {
  if (!(detail && target.closest(".tools, .pad, #keyboard"))) return;
  setTimeout(() => byId("screen").focus({ preventScroll: true }));
});
on(document, "pointerup pointercancel", (e) => send("lift", { finger: `pointer ${e.pointerId}` }));
on(document, "input", ({ target }) => {
  const { value, checked, dataset } = target;
  if (dataset.input) send(dataset.input, { value, checked });
  if (target.files) sendFile(target.files[0]);
  if (target.files) target.value = "";
});
on(document, "paste", ({ clipboardData }) => {
  const text = clipboardData.getData("text");
  if (forProgram({ target: document.activeElement })) send("paste_on_screen", { text });
});
on(document, "dragover drop", (event) => {
  if (!(byId("picker") && event.dataTransfer.types.includes("Files"))) return;
  event.preventDefault();
  if (event.type === "drop") sendFile(event.dataTransfer.files[0]);
});
on(document, "click keydown", () => {
  pressed = true; // no browser lets sound start before this, and some only during it
  if (sounding) audio.resume();
});
on(document, "visibilitychange", () => send("visibility", { visible: !document.hidden }));
on(document.querySelector("main"), "pointerover focusin", warmUp);
on(window, "blur", () => send("blur"));
on(window, "hashchange", () => send("address_changed", { link: isLink() }));
on(window, "message", ({ source, data }) => {
  if (!framed || source !== parent || !data || data.runhere !== 1) return;
  const { text, name, bytes } = data;
  const fields = [data.type, text, name].filter((field) => field !== undefined);
  if (!fields.every((field) => typeof field === "string")) return;
  const broken = player.dataset.state === "error" || player.dataset.python === "failed";
  const retrying = data.type === "retry" && (slow || broken);
  if (retrying && (slow || !("refused" in player.dataset))) startAgain();
  const type = retrying ? "run" : data.type;
  if (["run", "reset", "load", "check"].includes(type)) ask(type === "run" && "program");
  const file = bytes instanceof ArrayBuffer || bytes instanceof Uint8Array;
  const content = file ? Promise.resolve(bytes.slice(0, config.largest + 1)) : undefined;
  send("host_message", { message: { type, text, name } }, content);
});

// Updates out

function paint(canvas, pixels, top) {
  const image = new ImageData(new Uint8ClampedArray(pixels), canvas.width);
  canvas.getContext("2d", { alpha: false }).putImageData(image, 0, top); // so it needs no blending
}

const effects = {
  focus: ({ id }) => byId(id).focus({ preventScroll: id === "editor" }), // see scroll_to
  announce: ({ text }) => (byId("announcement").textContent = text),
  picture: ({ top, pixels }) => paint(player.querySelector("canvas"), pixels, top),
  paint: ({ id, pixels }) => paint(byId(id), pixels, 0),
  sound({ when, rate: sampleRate, samples: bytes }) {
    audio = audio || new AudioContext({ sampleRate });
    if (!sounding) audio.resume();
    sounding = true;
    const samples = Float32Array.from(new Int16Array(bytes), (sample) => sample / 32768);
    const buffer = audio.createBuffer(1, samples.length, sampleRate);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(when);
  },
  hush() {
    audio.suspend();
    sounding = false;
  },
  download({ name, data }) {
    const href = URL.createObjectURL(new Blob([data]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },
  fetch: ({ url }) => fetchFile(url, "omit"),
  navigate: ({ address }) => history.pushState(null, "", address),
  post: ({ message }) => framed && parent.postMessage(Object.assign({ runhere: 1 }, message), "*"),
};

function apply(reply) {
  for (const [id, what, value] of reply.updates) {
    const element = byId(id);
    if (!element) continue;
    if (what[0] !== "@") element[what] = value;
    else if (value === null) element.removeAttribute(what.slice(1));
    else element.setAttribute(what.slice(1), value);
  }
  for (const effect of reply.effects) effects[effect.type](effect);
  clearTimeout(alarm);
  if (reply.wake !== null) alarm = setTimeout(() => send("tick"), reply.wake - performance.now());
}

// What a static page cannot know of itself

let postedState;
function postState() {
  const { state } = player.dataset;
  if (state !== postedState) effects.post({ message: { type: "state", state } });
  postedState = state;
}
new MutationObserver(() => {
  postState();
  const broken = player.matches("[data-state=error]:not([data-refused]), [data-python=failed]");
  if (broken) checkOutdated().catch(() => {});
  else byId("course-changed").hidden = true;
}).observe(player, { attributeFilter: ["data-state", "data-python"] });
postState();
byId("new-tab").href = location.href;
if (byId("snippet")) byId("snippet").value = byId("snippet").value.replace("embed.html", absolute);
if (byId("fullscreen")) byId("fullscreen").hidden = !document.fullscreenEnabled;
if (byId("ide") && (query.has("listing") || (config.ideAlone && !framed))) {
  byId("ide").hidden = false;
}
document.body.classList.toggle("shared", framed && isLink());
observe();
if (config.startsItself) ask(true);
parsed.then(() => {
  const early = "popover" in player && byId("pressed").matches(":popover-open");
  player.querySelectorAll("[data-early]").forEach((element) => element.remove());
  if (byId("run")) byId("run").removeAttribute("popovertarget");
  if (early && player.dataset.state === "ready") byId("run").click();
});
