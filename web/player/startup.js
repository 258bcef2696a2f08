// How a player gets its Python: the head start, the wait, the hand-over, and each way to fail.

/** @import { Player } from "./player.js" */
/** @import { Session } from "./python/connection.js" */
import { HeadStart, loadHeadStart } from "./head-start.js";
import { download, readAtMost } from "./python/download.js";
import { storedItems } from "./stored-items.js";

const READING_ON = 100; // pixels of scrolling

// The states, each with the state that a change leads to. Any other change leaves it as it is.
const STATES = {
  // The player has no Python.
  idle: { warmUp: "warming", ask: "waiting" },
  // Python starts unasked, so its failure is not shown. A press will try again.
  warming: { ask: "waiting", fail: "idle", retry: "idle" },
  // The learner has asked for something, and Python has not answered yet.
  waiting: { playAhead: "headStart", answer: "running", fail: "failed", retry: "idle" },
  // The head start plays the lesson's program while Python is on its way.
  headStart: { handOver: "waiting", fail: "headStartAlone" },
  // Python has failed, and the head start plays on.
  headStartAlone: { handOver: "failed", retry: "headStart" },
  // Python has the machine.
  running: { fail: "failed", retry: "idle" },
  // The player shows the cause, and offers Retry.
  failed: { retry: "idle" },
  // The player has been disposed of, from whichever state it was in.
  disposed: {},
};

export class Startup {
  /** @type {keyof STATES} */
  state = "idle";
  /** @type {Session | null} The player's line to its Python, while it has one. */
  session = null;
  /** @type {HeadStart | null} */
  headStart = null;

  #player;
  #view;
  /** This becomes null once the head start or Python has had the machine. */
  #headStartConfig;
  #headStartFiles;
  /** Once a session has had to be closed, nothing in the browser's cache is trusted. */
  #hasRestarted = false;
  /** @type {PlayerEvent[]} The events that a Python which failed to start never answered. */
  #unheard = [];
  /** @type {Reply[]} Replies from Python, held until it takes over from the head start. */
  #heldReplies = [];
  /** @type {Map<string, any>} A progress bar for each type of event that waits for Python. */
  #bars = new Map();
  #sourceFetch = new AbortController();

  constructor(/** @type {Player} */ player) {
    this.#player = player;
    this.#view = player.view;
    this.#headStartConfig = player.config.headStart;
    this.#view.onDispose(() => {
      this.state = "disposed";
      this.headStart?.end();
      this.headStart = null;
      this.#closeSession();
    });
  }

  get isStalled() {
    return Boolean(this.session?.isStalled);
  }

  /** Whether Python has yet to answer an event, which may hold the learner's work. */
  get isBusy() {
    return Boolean(this.session) && (this.session.unanswered.length > 0 || this.headStart?.held.length > 0);
  }

  /** Whether Python has failed, and the learner has been told. */
  get hasGivenUp() {
    return this.state === "failed" || this.state === "headStartAlone";
  }

  send(/** @type {PlayerEvent} */ ...event) {
    (this.headStart ?? this.session)?.send(...event);
  }

  /** Starts Python before it is needed, unless that has failed before. */
  warmUp() {
    if (this.state !== "idle" || this.#hasRestarted) return;
    this.#change("warmUp");
    this.#openSession();
  }

  /**
   * Notes that the learner has asked for something that needs Python, and starts that if need be.
   * @param {"lesson" | "program" | "tool"} what The lesson's own program, another, or neither.
   */
  ask(what) {
    const { flags } = this.#view;
    const before = this.state;
    this.#change("ask");
    this.#showStall();
    const isLoaded = this.session && this.#player.options.connection.progress === 1;
    if (!this.headStart && !isLoaded) flags.busy = "";
    if (what !== "tool" && flags.state === "ready") flags.state = "loading";
    if (before === "idle") this.#openSession();
    const isFirst = before === "idle" || before === "warming";
    if (what === "lesson" && isFirst && this.session && this.#mayPlayAhead()) this.#beginHeadStart();
  }

  /** If a control's press has to wait for Python, shows how that is coming on, beside the control. */
  showWaitAt(/** @type {Element | null} */ control, /** @type {string} */ type) {
    const waiting = this.headStart?.held ?? this.session?.unanswered ?? [];
    if (!control || this.#view.flags.python === "ready" || !waiting.some(([other]) => other === type)) return;
    const bar = /** @type {Element} */ (this.#view.byId("progress").cloneNode());
    bar.removeAttribute("id");
    bar.setAttribute("aria-label", this.#view.byId("progress").parentElement.textContent.trim());
    bar.classList.add("beside");
    this.#bars.get(type)?.remove();
    this.#bars.set(type, bar);
    control.after(bar);
  }

  #removeBars() {
    this.#bars.forEach((bar) => bar.remove());
    this.#bars.clear();
  }

  /** Starts a new Python, which hears what the last never did. Says whether it had cause to. */
  restart() {
    this.#closeSession();
    this.#change("retry");
    const unheard = this.#unheard.filter(([type]) => !this.#player.config.outdated.includes(type));
    if (this.headStart) {
      this.#openSession();
    } else {
      this.#view.flags.state = "ready";
      if (unheard.length === 0) return false;
      this.ask("program");
    }
    unheard.forEach((event) => this.session?.send(...event));
    return true;
  }

  /** Fetches a program for Python, which is told of its bytes or of why there are none. */
  fetchProgram(/** @type {string} */ url, /** @type {RequestCredentials} */ credentials) {
    const { session } = this;
    const { largest, words } = this.#player.config;
    const read = (response) => {
      if (!response.ok) throw new Error(words.answered.replace("{status}", response.status));
      return readAtMost(response, largest, () => session.expectAnswer());
    };
    const { signal } = credentials === "omit" ? this.#sourceFetch : {};
    const explain = async (error) => {
      if (!(error instanceof TypeError)) throw error;
      // A browser does not say why a fetch failed. If the host answers at all, it was for want of CORS.
      const answers = await fetch(url, { mode: "no-cors", method: "HEAD", credentials, signal }).then(Boolean, () => false);
      throw new Error((answers ? words.forbidden : words.unreachable).replace("{host}", new URL(url).host));
    };
    const bytes = download(url, read, { credentials, signal, cache: this.#hasRestarted ? "reload" : "default" }).catch(explain);
    session.send("fetched", { url }, bytes);
  }

  /** Stops waiting for the address's `src`, since the learner has chosen a file in its place. */
  abandonSource() {
    this.#sourceFetch.abort(new Error(this.#player.config.words.abandoned));
  }

  #change(/** @type {"warmUp" | "ask" | "playAhead" | "handOver" | "answer" | "fail" | "retry"} */ change) {
    this.state = STATES[this.state][change] ?? this.state;
  }

  #openSession() {
    const player = this.#player;
    const { config, options } = player;
    const { words } = config;
    if (options.address().startsWith("file:")) return this.#fail(words.file, words.fileDetail);
    if (!(self.WebAssembly && self.Worker && self.DecompressionStream)) return this.#fail(words.old, words.oldDetail);

    // The worker fetches nothing until its first event, since Pyodide would crowd out the head start.
    const headroom = new Promise((resolve) => setTimeout(resolve, config.headroom));
    const begin = this.#mayPlayAhead() ? Promise.race([this.#loadHeadStart(), headroom]) : Promise.resolve();
    this.#unheard = [];
    this.#heldReplies = [];
    this.session = options.connection.open({
      begin,
      patience: config.patience,
      isRetry: this.#hasRestarted,
      moment: () => ({
        now: performance.now(),
        date: Date.now(),
        address: options.address(),
        audio: player.speaker.time,
      }),
      onProgress: (fraction) => [this.#view.byId("progress"), ...this.#bars.values()].forEach((bar) => (bar.value = fraction)),
      onReply: (reply, event) => this.#onReply(reply, event),
      onStallChange: () => this.#showStall(),
      onFailure: ({ missing, failure }) =>
        this.#fail(missing ? words.missing : words.crashed, failure ?? words.workerDetail),
    });
    if (this.headStart) this.#view.flags.python = "coming";
    this.session.send("open", {
      lesson: config.lesson,
      home: player.resolve(config.home),
      query: Object.fromEntries(player.query),
      stored: storedItems(),
      ide: player.showsListing,
      framed: Boolean(options.framed),
      restarted: this.#hasRestarted,
      element: options.element,
      ...player.editor?.contents(),
    });
    if (config.program) this.fetchProgram(player.resolve(config.program), "same-origin");
    player.reportVisibility();
  }

  #closeSession() {
    const { session } = this;
    // Once Python is ready, an event that it did not answer may be the one that made it crash.
    if (session) this.#unheard = this.#view.flags.python === "ready" ? [] : session.unanswered;
    session?.close({ isRemoved: this.state === "disposed" });
    this.session = null;
    this.#hasRestarted = true;
    this.#removeBars();
    delete this.#view.flags.python;
    this.#player.output.stopTicking();
    this.#showStall();
  }

  #onReply(/** @type {Reply} */ reply, /** @type {PlayerEvent} */ [type, details = {}]) {
    // A late answer must not move someone who has gone back to the program, or has read on.
    const focused = this.#view.tree.activeElement?.id ?? "";
    const wentBack = focused === "screen" && (details.focused ?? "screen") !== "screen";
    const wentOn = details.scrolled !== undefined && (Math.abs(details.scrolled - scrollY) > READING_ON || focused !== details.focused);
    if (wentBack || wentOn) {
      const staying = reply.effects.filter(({ type }) => type !== "focus" && type !== "scroll_to");
      reply.effects = staying.map((effect) => (effect.type === "fill" ? { ...effect, select: false } : effect));
    }
    this.#heldReplies.push(reply);
    if (!this.headStart) {
      this.#change("answer");
      this.#headStartConfig = null;
      this.#heldReplies.splice(0).forEach((held) => this.#player.output.apply(held));
      delete this.#view.flags.busy;
      if (this.#view.flags.python === "ready") this.#removeBars();
    } else if (type === "fetched" && details.problem) {
      this.#fail(this.#player.config.words.missing, `${details.url.split("/").pop()}: ${details.problem}`);
    } else if (this.session.unanswered.length === 0) {
      this.#handOver();
    }
  }

  /** The message is for the learner, and the detail is for the course's author. */
  #fail(/** @type {string} */ message, /** @type {string} */ detail) {
    this.#closeSession();
    this.#change("fail");
    if (!this.hasGivenUp) return;
    const view = this.#view;
    const id = this.headStart ? "python-fault" : "fault";
    view.byId(id).textContent = message;
    view.byId(`${id}-detail`).textContent = detail;
    delete view.flags.refused;
    if (this.headStart) view.flags.python = "failed";
    else view.flags.state = "error";
    this.headStart?.reconsiderHeld();
    this.#player.options.post?.({ type: "error", cause: `${message} ${detail}` });
  }

  #showStall() {
    this.#view.byId("stalled").hidden = !this.isStalled || this.state === "warming";
  }

  #mayPlayAhead() {
    const player = this.#player;
    if (!this.#headStartConfig || player.mayHoldWork() || player.isShareLink()) return false;
    return !this.#headStartConfig.options.some((option) => player.query.has(option));
  }

  #loadHeadStart() {
    this.#headStartFiles ??= loadHeadStart(this.#headStartConfig.files.map((file) => this.#player.resolve(file)));
    return this.#headStartFiles;
  }

  async #beginHeadStart() {
    const headStart = new HeadStart(this.#player);
    this.headStart = headStart;
    this.#change("playAhead");
    this.#view.flags.python = "coming";
    this.#player.reportVisibility();
    const files = await this.#loadHeadStart();
    if (this.headStart !== headStart) return; // Python came first.
    if (files) headStart.begin(files);
    else this.#handOver();
  }

  #handOver() {
    const events = this.headStart.end();
    this.headStart = null;
    this.#headStartConfig = null;
    this.#change("handOver");
    events.forEach((event) => this.send(...event));
    if (this.state !== "failed") return;
    const view = this.#view;
    for (const id of ["fault", "fault-detail"]) view.byId(id).textContent = view.byId(`python-${id}`).textContent;
    delete view.flags.python;
    view.flags.state = "error";
  }
}
