// Registers the service worker and asks it to cache the course, once the page's own downloads end.
// The page works without the cache, so no error is shown if the browser refuses.

const PAUSE = 5000; // milliseconds
const script = new URL(document.currentScript.dataset.worker, location.href).href;
const nameOf = (address) => address.split("/").pop();

const showKept = () => {
  for (const note of document.querySelectorAll("[data-when-kept]")) note.textContent = note.getAttribute("data-when-kept");
};

const register = async () => {
  const workers = navigator.serviceWorker;
  // The course may be part of a site with a worker of its own, which ours must not displace.
  const found = await workers.getRegistration(script);
  const other = found && (found.installing || found.waiting || found.active);
  if (other && nameOf(other.scriptURL) !== nameOf(script)) return;
  const ours = await workers.register(script);
  const keep = () => ours.active && ours.active.postMessage("keep");
  workers.addEventListener("controllerchange", keep);
  workers.addEventListener("message", ({ data }) => data === "kept" && showKept());
  workers.startMessages();
  keep();
};

const whenQuiet = () => {
  const progress = document.querySelector("progress");
  if (progress && progress.value > 0 && progress.value < 1) setTimeout(whenQuiet, PAUSE);
  else register().catch(() => {});
};

const saving = navigator.connection && navigator.connection.saveData;
if (parent === window && !saving) setTimeout(whenQuiet, PAUSE);
