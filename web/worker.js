// Starts Python, then hands it each message from the page and posts back its reply.
// The runtime's builder puts BUILD above this: each file's folder and size, and Pyodide's lock file.
/* global BUILD */

const [LIBRARY, ENGINE, WHEEL] = ["library.bin", "engine.bin", "wheel.bin"];
const DAMAGED = new Error("the file is damaged or cut short");
const indexURL = new URL(".", import.meta.url).href;
const addressOf = (name) => new URL(`../${BUILD.files[name].folder}/${name}`, indexURL).href;
const total = [LIBRARY, ENGINE, WHEEL].reduce((all, name) => all + BUILD.files[name].size, 0);
const received = {};
const again = Boolean(new URL(import.meta.url).search); // an earlier start has failed

function fail(error, missing = false) {
  const lines = String(error?.message ?? error).trim().split("\n");
  const exception = lines.findLast((line) => line.includes(`${error?.type}: `)); // notes may follow
  postMessage({ failure: exception ?? lines.pop(), missing });
}

// Pyodide would swallow an error about one of its files, so it is told here and goes no further.
const blame = (name) => (error) => {
  fail(`${name} could not be loaded: ${error.message}`, true);
  return new Promise(() => {});
};

async function load(name, unpack, cache) {
  received[name] = 0;
  const response = await fetch(addressOf(name), { cache });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const meter = new TransformStream({
    transform(chunk, stream) {
      received[name] += chunk.length;
      const all = Object.values(received).reduce((sum, size) => sum + size);
      postMessage({ progress: Math.min(all / total, 1) });
      stream.enqueue(chunk);
    },
  });
  // Inflating checks the file's sum. Its verdict comes first, since damage upsets a compiler too.
  const inflated = response.body.pipeThrough(meter).pipeThrough(new DecompressionStream("deflate"));
  const [checked, used] = inflated.tee();
  const unpacked = unpack(used);
  unpacked.catch(() => {});
  await checked.pipeTo(new WritableStream()).catch(() => Promise.reject(DAMAGED));
  return { unpacked };
}

const headers = { "Content-Type": "application/wasm" }; // without which it would not be streamed
const compiled = (body) => WebAssembly.compileStreaming(new Response(body, { headers }));
const bytes = (body) => new Response(body).arrayBuffer();

// The damage may be only in the browser's cache. A sound file is never fetched twice.
const file = (name, unpack) =>
  load(name, unpack, "default")
    .catch(() => load(name, unpack, "reload"))
    .then(({ unpacked }) => unpacked)
    .catch(blame(name));

// A script has no sum, and damage may show as any fault. So after a failure each is renewed.
async function renew(address) {
  if (again) await fetch(address, { cache: "reload" }).then((it) => it.blob()).catch(() => {});
  return address;
}

const script = async (name) => import(await renew(addressOf(name))).catch(blame(name));

// Python asks for an extra in the midst of an import, and so must wait for it.
self.fetchExtra = (name, query) => {
  if (!Object.hasOwn(BUILD.files, name)) return undefined;
  const request = new XMLHttpRequest();
  request.open("GET", addressOf(name) + query, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.response;
};

async function start() {
  renew(indexURL + "worker.js");
  const library = file(LIBRARY, bytes); // first, to be ready by the time the engine is
  const engine = file(ENGINE, compiled);
  const wheel = file(WHEEL, bytes);
  const [loader, glue] = await Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
  // Pyodide has no option for being handed its files, so its own requests are answered with ours.
  const { fetch } = self;
  self.fetch = async (url) => new Response(`${url}`.endsWith(".wasm") ? null : await library);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: await engine,
    instance: await WebAssembly.instantiate(await engine, imports).catch(blame(ENGINE)),
  });
  const options = { indexURL, createPyodideModule: glue.default, lockFileContents: BUILD.lock };
  const pyodide = await loader.loadPyodide(options);
  self.fetch = fetch;
  pyodide.FS.writeFile(`/${BUILD.wheel}`, new Uint8Array(await wheel));
  await pyodide.pyimport("micropip").install(`emfs:/${BUILD.wheel}`);
  const handle = pyodide.runPython("from runhere.bridge import handle; handle");
  return ({ event, data }) => {
    const reply = handle(event, data);
    postMessage({ reply }, reply.transfer);
  };
}

// It waits for the first event, since the page may have more urgent files to fetch.
let started;
onmessage = ({ data }) => {
  if (!started) (started = start()).catch(fail);
  started.then((answer) => answer(data), () => {}).catch(fail);
};
onunhandledrejection = ({ reason }) => fail(reason);
