// Modules that a page fetches only once they are used.

/** Returns a function that fetches the module, and tries afresh if the last attempt failed. */
export function onDemand(/** @type {string} */ path) {
  const address = new URL(path, location.href);
  let failures = 0;
  return () =>
    import(address.href).catch((error) => {
      address.search = `again=${++failures}`; // A browser remembers a failure.
      throw error;
    });
}
