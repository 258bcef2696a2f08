/**
 * Fetches a file and reads it. If either step fails, the damage may be only in the browser's cache,
 * so the file is asked for once more, from the server.
 * @template T
 * @param {string} url
 * @param {(response: Response) => Promise<T>} read It throws if the file is not sound.
 * @param {RequestInit} [options]
 */
export function download(url, read, options = {}) {
  const attempt = (cache) => fetch(url, { ...options, cache }).then(read);
  return attempt(options.cache).catch(() => attempt("reload"));
}

/** Reads a response, but stops once it has more bytes than the limit. */
export async function readAtMost(/** @type {Response} */ response, limit, onChunk) {
  const reader = response.body.getReader();
  const chunks = [];
  for (let size = 0; size <= limit; size += chunks.at(-1).length) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    onChunk();
  }
  reader.cancel();
  return new Blob(chunks).arrayBuffer();
}
