// Starting Python, talking to it, and saying why if it fails.
/* global TABLE */

let worker, queue, watchdog, slow;
let unanswered = []; // the events that this worker has been told
let asked; // for anything that needs Python, so that its failure is news
let failed; // once, so that nothing in the browser's cache is trusted
let unfetched; // why the lesson's own file did not come
let head; // the head start, for as long as it has the machine
let replies; // Python's, which wait until it has

function stopPython() {
  if (worker) worker.terminate();
  [worker, failed] = [null, true];
  if (player.dataset.python === "ready") unanswered = []; // one of them may have caused a crash
  delete player.dataset.python;
  clearTimeout(alarm);
  watch();
}

// `news` is for the learner, and `detail` for the course's author.
function fail(news, detail) {
  stopPython();
  if (!asked) return; // it was only warming up, and a press will try again
  const id = head ? "python-fault" : "fault";
  [byId(id).textContent, byId(`${id}-detail`).textContent] = [news, detail];
  delete player.dataset.refused;
  if (head) {
    player.dataset.python = "failed";
    head.hearAgain();
  } else player.dataset.state = "error";
  effects.post({ message: { type: "error", cause: `${news} ${detail}` } });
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

function warm() {
  if (worker || player.dataset.state === "error" || player.dataset.python === "failed") return;
  const { words } = config;
  if (location.protocol === "file:") return fail(words.file, words.fileDetail);
  if (!(self.WebAssembly && self.Worker && self.DecompressionStream)) return fail(words.old, words.oldDetail);
  // The cache may hold a damaged worker, and only another address gets past that.
  const url = absolute(config.worker) + (failed ? `?again=${Date.now()}` : "");
  // A sandbox with no origin of its own can start a worker only from a data: address.
  const inline = "data:text/javascript," + encodeURIComponent(`import ${JSON.stringify(url)}`);
  try {
    worker = new Worker(self.origin === "null" ? inline : url, { type: "module" });
  } catch (_) {
    return fail(words.missing, words.workerDetail);
  }
  worker.onerror = () => fail(words.missing, words.workerDetail);
  worker.onmessage = ({ data }) => {
    if (data.failure) return fail(data.missing ? words.missing : words.crashed, data.failure);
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
    framed,
    editor_text: editor ? editor.value : "",
    editor_owner: editor ? editor.dataset.owner : "",
    editor_untouched: !(editor && "typed" in editor.dataset),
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
  if (head) return unanswered.length || (unfetched ? fail(config.words.missing, unfetched) : endHeadStart());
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
  for (const id of ["fault", "fault-detail"]) byId(id).textContent = byId(`python-${id}`).textContent;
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
    moment.audio = audio ? audio.currentTime : null;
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
