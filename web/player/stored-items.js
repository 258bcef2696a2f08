export const OUR_PREFIX = "runhere:";

/** Our keys in the browser's storage with their values, or null where it allows no storage. */
export function storedItems() {
  try {
    return Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith(OUR_PREFIX)));
  } catch {
    return null;
  }
}
