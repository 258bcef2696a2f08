/**
 * The one thing of this name that all of a page's players share, made when it is first wanted.
 * It is kept on the window, since a page's own player and its elements come in different scripts.
 * @template T
 * @param {string} name
 * @param {() => T} make
 * @returns {T}
 */
export function pageWide(name, make) {
  const things = (window[Symbol.for("runhere")] ??= {});
  return (things[name] ??= make());
}
