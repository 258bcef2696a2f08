// The worker: it starts Python, and hands it each player's events. connection.js has the messages.
// BUILD has each file's folder and size, and Pyodide's lock file.

import { download } from "./download.js";

const FIRST_FILES = ["library.bin", "engine.bin", "wheel.bin"];
const LIBRARY_PATH = "/library.zip";
const WHEEL_PATH = "/wheel.zip";
const bytesReceived = Object.fromEntries(FIRST_FILES.map((name) => [name, 0]));

const ownAddress = new URL(import.meta.url);
const addressOf = (name) => new URL(`../${BUILD.files[name].folder}/${name}`, ownAddress).href;
const sum = (numbers) => numbers.reduce((total, number) => total + number);
const toBytes = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

/** One of the runtime's files did not arrive whole. */
class MissingFile extends Error {
  constructor(name, cause) {
    super(`${name} could not be loaded: ${cause.message}`);
  }
}

/** Posts an error's last line: for one player if there is an id, and otherwise for all. */
function postFailure(error, id = undefined) {
  const lines = String(error?.message ?? error).trim().split("\n");
  const exception = lines.findLast((line) => line.includes(`${error?.type}: `)); // Notes may follow it.
  postMessage({ id, failure: exception ?? lines.at(-1), missing: error instanceof MissingFile });
}

/** A stream that passes a file on, and posts how much of Python has arrived. */
function progressMeter(name) {
  if (!FIRST_FILES.includes(name)) return new TransformStream();
  const total = sum(FIRST_FILES.map((file) => BUILD.files[file].size));
  bytesReceived[name] = 0;
  return new TransformStream({
    transform(chunk, stream) {
      bytesReceived[name] += chunk.length;
      postMessage({ progress: Math.min(sum(Object.values(bytesReceived)) / total, 1) });
      stream.enqueue(chunk);
    },
  });
}

/** Downloads a deflated file, and gives what `unpack` makes of its stream as that arrives. */
async function loadDeflated(name, unpack) {
  const read = async (response) => {
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const inflated = response.body.pipeThrough(progressMeter(name)).pipeThrough(new DecompressionStream("deflate"));
    const [checked, used] = inflated.tee();
    const unpacked = unpack(used);
    unpacked.catch(() => {});
    // Inflating checks the file's sum. Its verdict comes first, since damage upsets a compiler too.
    await checked.pipeTo(new WritableStream()).catch(() => {
      throw new Error("the file is damaged or cut short");
    });
    return { unpacked };
  };
  try {
    return await (await download(addressOf(name), read)).unpacked;
  } catch (error) {
    throw new MissingFile(name, error);
  }
}

/** A script has no sum, and damage may show as any fault. So a retry renews the cache's copy. */
async function renewOnRetry(address) {
  if (ownAddress.search) await download(address, (response) => response.blob(), { cache: "reload" }).catch(() => {});
}

async function loadScript(name) {
  await renewOnRetry(addressOf(name));
  return import(addressOf(name)).catch((error) => {
    throw new MissingFile(name, error);
  });
}

function compile(stream) {
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

/** Starts Pyodide, imports our wheel, and gives the functions of `runhere.bridge`. */
async function startPython() {
  renewOnRetry(new URL("worker.js", ownAddress).href);
  const files = [loadDeflated("library.bin", toBytes), loadDeflated("engine.bin", compile)];
  const wheel = loadDeflated("wheel.bin", toBytes);
  wheel.catch(postFailure);
  const scripts = [loadScript("pyodide.js"), loadScript("pyodide.asm.js")];
  const [library, engine, loader, glue] = await Promise.all([...files, ...scripts]);

  // Pyodide has no option for being handed its WebAssembly. Left to itself it needs a host that
  // compresses .wasm and knows its type. So it fetches a placeholder, and is given our module here.
  WebAssembly.instantiateStreaming = async (placeholder, imports) => {
    Promise.resolve(placeholder).catch(() => {}); // It is never read, so it need not arrive.
    const instance = WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (engine), imports);
    instance.catch(postFailure); // Pyodide would only log this, and wait for ever.
    return { module: engine, instance: await instance };
  };
  const pyodide = await loader.loadPyodide({
    indexURL: new URL(".", addressOf("pyodide.js")).href,
    createPyodideModule: glue.default,
    lockFileContents: BUILD.lock,
    fsInit: (fileSystem) => fileSystem.writeFile(LIBRARY_PATH, library),
    env: { PYTHONPATH: LIBRARY_PATH },
  });
  pyodide.FS.writeFile(WHEEL_PATH, await wheel);
  pyodide.pyimport("sys").path.insert(0, WHEEL_PATH); // Python imports from the zip file itself.
  const { handle, close, install_decoder: installDecoder } = pyodide.pyimport("runhere.bridge");
  pyodide.pyimport("sitecustomize").started(); // This comes before any player is made, so that each can be freed.
  return { handle, close, installDecoder };
}

/** @type {ReturnType<startPython>} It waits for the first event, since the page may have more urgent files. */
let starting;
/** @type {Map<number, Promise<void>>} The end of each player's queue of events. */
const queues = new Map();

async function answer({ id, event, data }) {
  const python = await starting;
  if (!event) return python.close(id);
  let reply = python.handle(id, event, data, true);
  if (!reply) {
    // The event has a file that is not UTF-8. If the decoder does not come, Python refuses the file.
    await loadDeflated("chardet.bin", toBytes).then(python.installDecoder, () => {});
    reply = python.handle(id, event, data, false);
  }
  postMessage({ id, reply }, { transfer: reply.transfer });
}

onmessage = ({ data: message }) => {
  const { id, event } = message;
  if (!starting) {
    starting = startPython();
    starting.catch(postFailure);
  }
  // An exception in Python ends one player. Any other error leaves Pyodide unfit for use.
  const onError = (error) => postFailure(error, error?.name === "PythonError" ? id : undefined);
  const answered = (queues.get(id) ?? starting).then(() => answer(message).catch(onError));
  answered.catch(() => {}); // The start has failed, and has said so.
  if (event) queues.set(id, answered);
  else queues.delete(id);
};
onunhandledrejection = ({ reason }) => postFailure(reason);
