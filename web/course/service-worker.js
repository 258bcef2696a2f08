// The service worker. It caches the course, and answers from the cache when the network fails or hangs.
// The build puts HASHES above this: the SHA-256 of each of the site's files, by its path.

import { download } from "../player/python/download.js";

const worker = /** @type {any} */ (self); // tsc takes every script to be a page's.
const { scope } = worker.registration;
const CACHE = `runhere:1:${scope}`;
const UNCHANGING = /^(assets|runtime)\//; // These files are named by a hash of their content.
const PATIENCE = 3000; // milliseconds for the host, before a page comes from the cache

// A new build's files are cached before the old build's are deleted. The cache returns its oldest
// match, so a download that is cut off leaves the old build working.
const addressOf = (path) => scope + path.split("/").map(encodeURIComponent).join("/");
const keyOf = (path) => new URL(`${addressOf(path)}?${encodeURIComponent(HASHES[path])}`).href;

function fetchChecked(path) {
  // The response is made anew, since a page cannot be given one that was redirected.
  const copy = async (response) => new Response(await response.blob(), { headers: response.headers });
  return download(addressOf(path), copy, { cache: "force-cache", integrity: `sha256-${HASHES[path]}` });
}

async function cacheSite() {
  const cache = await caches.open(CACHE);
  const old = new Set((await cache.keys()).map(({ url }) => url));
  for (const path of Object.keys(HASHES)) {
    if (!old.delete(keyOf(path))) await cache.put(keyOf(path), await fetchChecked(path));
  }
  for (const key of old) await cache.delete(key, { ignoreVary: true });
}

async function answer(request, path) {
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  const cached = () => caches.match(addressOf(path), options).catch(() => undefined);
  if (UNCHANGING.test(path)) return (await cached()) ?? fetch(request);
  return orElse(fetch(request), await cached());
}

// Gives the host's answer, unless that fails, is an error of the host's own, or is slow, and there is another.
function orElse(/** @type {Promise<Response>} */ asked, /** @type {Response | undefined} */ other) {
  if (!other) return asked;
  const sound = asked.then((response) => (response.status >= 500 ? other : response)).catch(() => other);
  return Promise.race([sound, new Promise((resolve) => setTimeout(resolve, PATIENCE, other))]);
}

// Returns an address's path within the site, whether or not that file exists, or null if it is outside.
function pathOf(url) {
  try {
    const path = decodeURIComponent(url.slice(scope.length).replace(/[?#].*/, ""));
    return url.startsWith(scope) ? path.replace(/(^|\/)$/, "$1index.html") : null;
  } catch {
    return null; // The address has a malformed escape, so it names none of our files.
  }
}

// Redirects a folder's address to end in a slash, as a host would. The page's relative links need that.
function toFolder(request) {
  const url = new URL(request.url);
  url.pathname += "/";
  return orElse(fetch(request), Response.redirect(url));
}

// Installing downloads nothing, since an embed can cause it. Caching starts when a full page asks.
let caching = Promise.resolve();
worker.addEventListener("message", (event) => {
  caching = caching.then(cacheSite).then(() => Object.keys(HASHES).length && event.source.postMessage("kept")).catch(() => {});
  event.waitUntil(caching);
});
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (path === null || request.method !== "GET") return;
  const has = (file) => Object.hasOwn(HASHES, file);
  if (has(path) || UNCHANGING.test(path)) event.respondWith(answer(request, path));
  else if (has(`${path}.html`)) event.respondWith(answer(request, `${path}.html`)); // Some hosts strip .html.
  else if (has(`${path}/index.html`)) event.respondWith(toFolder(request));
});
