// Starts Python, then hands it each message from the page and posts back its reply.
// The runtime's builder puts BUILD above this: each file's size and sum, and Pyodide's lock file.
/* global BUILD */

const ENGINE = "pyodide.asm.wasm";
const DAMAGED = new Error("the file is damaged or cut short");
const indexURL = new URL(".", import.meta.url).href;
const total = Object.values(BUILD.files).reduce((all, { size }) => all + size, 0);
let received = 0;

function fail(error) {
  const lines = String(error?.message ?? error).trim().split("\n");
  const exception = lines.findLast((line) => line.includes(`${error?.type}: `)); // notes may follow
  postMessage({ failure: exception ?? lines.pop() });
}

// Pyodide would swallow an error about one of its files, so it is told here and goes no further.
const blame = (name) => (error) => {
  fail(`${name} could not be loaded: ${error.message}`);
  return new Promise(() => {});
};

async function load(name, unpack) {
  const response = await fetch(indexURL + name);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  let { size, sum } = BUILD.files[name];
  const meter = new TransformStream({
    transform(chunk, stream) {
      for (let i = 0; i < chunk.length; i++) sum -= chunk[i];
      size -= chunk.length;
      received += chunk.length;
      postMessage({ progress: Math.min(received / total, 1) });
      stream.enqueue(chunk);
    },
    flush: () => (size || sum) && blame(name)(DAMAGED),
  });
  return unpack(response.body.pipeThrough(meter));
}

// Some hosts know no type for .wasm, and it compiles as it arrives only with the right one.
const headers = { "Content-Type": "application/wasm" };
const compiled = (body) => WebAssembly.compileStreaming(new Response(body, { headers }));
const bytes = (body) => new Response(body).arrayBuffer();
const inflated = (body) =>
  bytes(body.pipeThrough(new DecompressionStream("deflate"))).catch(() => Promise.reject(DAMAGED));
const file = (name, unpack) => load(name, unpack).catch(blame(name));
const script = (name) => import(indexURL + name).catch(blame(name));

async function start() {
  const library = file("library.bin", inflated); // first, to be ready by the time the engine is
  const engine = file(ENGINE, compiled);
  const wheel = file("wheel.bin", inflated);
  const [loader, glue] = await Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
  // Pyodide has no option for being handed its files, so its own requests are answered with ours.
  const { fetch } = self;
  self.fetch = async (url) => new Response(`${url}`.endsWith(ENGINE) ? null : await library);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: await engine,
    instance: await WebAssembly.instantiate(await engine, imports).catch(blame(ENGINE)),
  });
  const options = { indexURL, createPyodideModule: glue.default, lockFileContents: BUILD.lock };
  const pyodide = await loader.loadPyodide(options);
  self.fetch = fetch;
  pyodide.FS.writeFile(`/${BUILD.wheel}`, new Uint8Array(await wheel));
  await pyodide.pyimport("micropip").install(`emfs:/${BUILD.wheel}`);
  const handle = pyodide.runPython("from runhere.player.bridge import handle; handle");
  return ({ event, data }) => {
    const reply = handle(event, data);
    postMessage({ reply }, reply.transfer);
  };
}

const started = start();
started.catch(fail);
onmessage = ({ data }) => started.then((answer) => answer(data), () => {}).catch(fail);
onunhandledrejection = ({ reason }) => fail(reason);
