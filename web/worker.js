// Starts Python, then hands it each message from the page and posts back its reply.
// The runtime's builder puts BUILD above this: each file's size and sum, and Pyodide's lock file.
/* global BUILD */

const ENGINE = "pyodide.asm.wasm";
const indexURL = new URL(".", import.meta.url).href;
const total = Object.values(BUILD.files).reduce((bytes, { size }) => bytes + size, 0);
const download = fetch;
let received = 0;

function fail(error) {
  const text = String(error?.message ?? error).trim();
  postMessage({ failure: text.split("\n").pop() });
}

// Pyodide never settles when one of its files is bad, so the first such fault is raised from here.
const broken = Promise.withResolvers();
const blame = (name) => (error) => {
  broken.reject(new Error(`${name} could not be loaded: ${error.message}`));
  return new Promise(() => {});
};

async function load(name) {
  const response = await download(indexURL + name);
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
    flush() {
      if (size || sum) return blame(name)(new Error("the file is damaged"));
    },
  });
  // Some hosts know no type for .wasm, and it compiles as it arrives only with the right one.
  const headers = { "Content-Type": "application/wasm" };
  const checked = new Response(response.body.pipeThrough(meter), { headers });
  return name === ENGINE ? WebAssembly.compileStreaming(checked) : checked.arrayBuffer();
}

async function start() {
  const files = {};
  for (const name in BUILD.files) files[name] = load(name).catch(blame(name));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(indexURL + name).catch(blame(name))),
  );
  // Pyodide has no option for being handed files, so its own requests are answered with ours.
  self.fetch = async ({ href }) => new Response(await files[href.slice(indexURL.length)]);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await files[ENGINE];
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(blame(ENGINE)) };
  };
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: BUILD.lock });
  pyodide.FS.writeFile(`/${BUILD.wheel}`, new Uint8Array(await files[BUILD.wheel]));
  await pyodide.runPythonAsync(`import micropip; await micropip.install("emfs:/${BUILD.wheel}")`);
  const handle = pyodide.runPython("from runhere.player.bridge import handle; handle");
  postMessage({ ready: true });
  return ({ event, data }) => {
    const reply = handle(event, data);
    postMessage({ reply }, reply.transfer);
  };
}

const started = Promise.race([start(), broken.promise]);
started.catch(fail);
onmessage = ({ data }) => started.then((answer) => answer(data), () => {}).catch(fail);
onunhandledrejection = ({ reason }) => fail(reason);
