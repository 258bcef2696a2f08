// The page's end of the worker. One worker holds the Python of any number of players.
//
//   to the worker    { id, event, data }    an event as JSON, with any bytes
//                    { id }                 that player has gone
//   from the worker  { progress }           the fraction of Python that has been downloaded
//                    { id, reply }          one for each event, in order
//                    { id, failure }        that player's Python raised an exception
//                    { failure, missing }   the worker cannot go on, perhaps for want of a file

import { pageWide } from "../page-wide.js";

// How long a worker outlives its last player, for a site that changes page without a reload.
const LINGER_MS = 5000;

/** The page's connection to a runtime. Copies of a runtime have one name, wherever they are. */
export function connectionTo(/** @type {string} */ workerAddress) {
  return pageWide(`runtime ${runtimeName(workerAddress)}`, () => new Connection(workerAddress));
}

export function runtimeName(/** @type {string} */ workerAddress) {
  return workerAddress.split("/").at(-2);
}

/**
 * What a session needs from its player.
 * @typedef {object} Client
 * @property {Promise<unknown>} begin No event is sent before this settles.
 * @property {number} patience The milliseconds of silence after which the session has stalled.
 * @property {boolean} isRetry Whether an earlier session has failed.
 * @property {() => object} moment The clocks and the address, which go with every event.
 * @property {(fraction: number) => void} onProgress
 * @property {(reply: Reply, event: PlayerEvent) => void} onReply
 * @property {() => void} onStallChange
 * @property {(message: { failure?: string, missing?: boolean }) => void} onFailure
 */

/** The worker, which runs for as long as any player has a session open. */
export class Connection {
  progress = 0;
  /** Whether Python has started, and so will answer a new player at once. */
  isReady = false;
  /** @type {Worker | null} */
  worker = null;
  /** @type {Map<number, Session>} */
  #sessions = new Map();
  #lastId = 0;
  #address;
  #lingering;

  /** @param {string} address The absolute address of the runtime's worker. */
  constructor(address) {
    this.#address = address;
  }

  /** Gives a player a new Python side, with a document and a machine of its own. */
  open(/** @type {Client} */ client) {
    clearTimeout(this.#lingering);
    if (!this.worker) this.#start(client.isRetry);
    const session = new Session(this, ++this.#lastId, client);
    this.#sessions.set(session.id, session);
    client.onProgress(this.progress);
    return session;
  }

  /** Frees the Python side of a player that has been removed. */
  release(/** @type {Session} */ session) {
    if (!this.#sessions.delete(session.id)) return;
    this.worker?.postMessage({ id: session.id });
    if (this.#sessions.size === 0) this.#lingering = setTimeout(() => this.#stop({}), LINGER_MS);
  }

  /** Frees that of a player that will start again. If the worker is stuck, it ends for the others too. */
  abandon(/** @type {Session} */ session, /** @type {boolean} */ isStuck) {
    if (!this.#sessions.delete(session.id)) return;
    if (isStuck || this.#sessions.size === 0) this.#stop({ missing: true });
    else this.worker?.postMessage({ id: session.id });
  }

  #start(/** @type {boolean} */ isRetry) {
    // The cache may hold a damaged worker, and only another address gets past that.
    const address = isRetry ? `${this.#address}?again=${Date.now()}` : this.#address;
    this.progress = 0;
    try {
      this.worker = new Worker(withOurOrigin(address), { type: "module" });
      this.worker.onerror = () => this.#stop({ missing: true });
      this.worker.onmessage = ({ data }) => this.#receive(data);
    } catch {
      queueMicrotask(() => this.#stop({ missing: true }));
    }
  }

  #stop(failure) {
    this.worker?.terminate();
    this.worker = null;
    this.isReady = false;
    const sessions = [...this.#sessions.values()];
    this.#sessions.clear();
    sessions.forEach((session) => session.receive(failure));
  }

  #receive(message) {
    this.isReady ||= Boolean(message.reply);
    if (message.id) return this.#sessions.get(message.id)?.receive(message);
    if (message.failure) return this.#stop(message);
    this.progress = message.progress;
    this.#sessions.forEach((session) => session.receive(message));
  }
}

/** A worker must come from the page's own origin, though it may then import a module from any. */
function withOurOrigin(/** @type {string} */ address) {
  const module = `import ${JSON.stringify(address)}`;
  if (self.origin === "null") return `data:text/javascript,${encodeURIComponent(module)}`; // This is a sandbox.
  if (new URL(address).origin === self.origin) return address;
  return URL.createObjectURL(new Blob([module], { type: "text/javascript" }));
}

/** One player's line to its Python. */
export class Session {
  /** @type {PlayerEvent[]} */
  unanswered = [];
  /** A busy device or a slow line cannot be told from a stall, so only the learner ends the wait. */
  isStalled = false;
  #connection;
  #client;
  #stallTimer;
  #isClosed = false;
  /** How many events the worker has been given and has not answered. */
  #withWorker = 0;

  constructor(/** @type {Connection} */ connection, /** @type {number} */ id, /** @type {Client} */ client) {
    this.id = id;
    /** Each event waits for those before it, since a file's bytes take time to arrive. */
    this.sending = client.begin;
    this.#connection = connection;
    this.#client = client;
  }

  send(/** @type {PlayerEvent} */ ...event) {
    const [type, details, bytes] = event;
    const read = bytes?.catch((error) => {
      details.problem = error.message;
    });
    this.sending = this.sending.then(async () => {
      const content = await read;
      if (this.#isClosed) return;
      const json = JSON.stringify({ ...details, ...this.#client.moment(), type });
      this.#withWorker++;
      this.#connection.worker?.postMessage({ id: this.id, event: json, data: content && new Uint8Array(content) });
    });
    this.unanswered.push(event);
    if (this.unanswered.length === 1) this.expectAnswer();
  }

  receive(message) {
    if (message.reply) {
      this.#withWorker--;
      this.#client.onReply(message.reply, this.unanswered.shift());
    } else if ("progress" in message) {
      this.#client.onProgress(message.progress);
    } else {
      this.#setStalled(false);
      this.#client.onFailure(message);
    }
    this.expectAnswer();
  }

  /** Begins the wait for a stall afresh, since something has happened. */
  expectAnswer() {
    clearTimeout(this.#stallTimer);
    this.#setStalled(false);
    if (this.#isClosed || this.unanswered.length === 0) return;
    this.#stallTimer = setTimeout(() => this.#setStalled(true), this.#client.patience);
  }

  /** Retry may end a worker that has stalled. A player that is merely removed must not. */
  close({ isRemoved }) {
    this.#isClosed = true;
    clearTimeout(this.#stallTimer);
    if (isRemoved) this.#connection.release(this);
    else this.#connection.abandon(this, this.isStalled && this.#withWorker > 0);
  }

  #setStalled(isStalled) {
    if (isStalled === this.isStalled) return;
    this.isStalled = isStalled;
    this.#client.onStallChange();
  }
}
