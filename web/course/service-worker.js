// Keeps a copy of the course, and answers from it when the network does not.
// The build puts HASHES above this: the SHA-256 of each of the site's files, by its path.

import { download } from "../player/python/download.js";

const worker = /** @type {any} */ (self); // tsc takes every script to be a page's.
const { scope } = worker.registration;
const CACHE = `runhere:1:${scope}`;
const UNCHANGING = /^(assets|runtime)\//; // named by their content

// An edition's files are added after the last one's, which go only when it is whole. The first
// match is the oldest, so a download that was cut off leaves the last edition working.
const addressOf = (path) => scope + path.split("/").map(encodeURIComponent).join("/");
const keyOf = (path) => new URL(`${addressOf(path)}?${encodeURIComponent(HASHES[path])}`).href;

function fetchChecked(path) {
  // The response is made anew, since a page cannot be given one that was redirected.
  const copy = async (response) => new Response(await response.blob(), { headers: response.headers });
  return download(addressOf(path), copy, { cache: "force-cache", integrity: `sha256-${HASHES[path]}` });
}

async function keep() {
  const cache = await caches.open(CACHE);
  const old = new Set((await cache.keys()).map(({ url }) => url));
  for (const path of Object.keys(HASHES)) {
    if (!old.delete(keyOf(path))) await cache.put(keyOf(path), await fetchChecked(path));
  }
  for (const key of old) await cache.delete(key, { ignoreVary: true });
}

async function answer(request, path) {
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  const kept = () => caches.match(addressOf(path), options).catch(() => {});
  if (UNCHANGING.test(path)) return (await kept()) ?? fetch(request);
  return fetch(request).catch(async () => (await kept()) ?? Response.error());
}

// The path in the site that an address asks for, which may be that of no file; or else null.
function pathOf(url) {
  try {
    const path = decodeURIComponent(url.slice(scope.length).replace(/[?#].*/, ""));
    return url.startsWith(scope) ? path.replace(/(^|\/)$/, "$1index.html") : null;
  } catch {
    return null; // no file of ours has such an address
  }
}

// A folder's address without its last slash is sent on, as a host would: its page's links need that.
function toFolder(request) {
  const url = new URL(request.url);
  url.pathname += "/";
  return fetch(request).catch(() => Response.redirect(url));
}

// Installing fetches nothing, since a mere embed can bring it about. A full page asks.
let keeping = Promise.resolve();
worker.addEventListener("message", (event) => {
  keeping = keeping.then(keep).catch(() => {});
  event.waitUntil(keeping);
});
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (path === null || request.method !== "GET") return;
  const has = (file) => Object.hasOwn(HASHES, file);
  if (has(path) || UNCHANGING.test(path)) event.respondWith(answer(request, path));
  else if (has(`${path}.html`)) event.respondWith(answer(request, `${path}.html`)); // some hosts strip that
  else if (has(`${path}/index.html`)) event.respondWith(toFolder(request));
});
