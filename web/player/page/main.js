// Mounts the player of a lesson's page, an embed or play.html, and does what only a whole page can.

import { Player } from "../player.js";
import { connectionTo } from "../python/connection.js";
import { previewLink } from "./link-preview.js";

const HOST_INTERFACE = 1; // The version that every message to or from an embedding page carries.

const section = document.getElementById("player");
const pageConfig = JSON.parse(section.dataset.config);
const isFramed = parent !== window;

// A cache between us and the host may ignore a request to renew a page, but not a new address.
function pastTheCache() {
  const address = new URL(location.href);
  address.searchParams.set("fresh", String(Date.now()));
  return address;
}

// A file that is named by its content goes when that changes, though a cached page still names it.
async function isOutdated() {
  fetch(location.href, { cache: "reload" }).catch(() => {}); // This renews the browser's own copy.
  const html = await (await fetch(pastTheCache(), { cache: "no-store" })).text();
  const latest = JSON.parse(/data-config='([^']*)'/.exec(html)[1]);
  return latest.worker !== pageConfig.worker || latest.program !== pageConfig.program;
}

const pagePlayer = new Player(document.documentElement, {
  config: pageConfig,
  connection: connectionTo(new URL(pageConfig.worker, location.href).href),
  address: () => location.href,
  framed: isFramed,
  post: (message) => isFramed && parent.postMessage({ runhere: HOST_INTERFACE, ...message }, "*"),
  navigate: (address) => history.pushState(null, "", address),
  reload: () => location.replace(pastTheCache()),
  isOutdated,
});
Object.assign(section, { component: pagePlayer }); // The browser's console and the tests find it here.

addEventListener("message", ({ source, data }) => {
  if (isFramed && source === parent && data?.runhere === HOST_INTERFACE) pagePlayer.command(data);
});
addEventListener("hashchange", () => {
  pagePlayer.addressChanged();
  previewLink(pagePlayer);
});
previewLink(pagePlayer);
for (const type of ["pointerover", "focusin"]) {
  document.querySelector("main").addEventListener(type, () => pagePlayer.startup.warmUp());
}
document.body.classList.toggle("shared", isFramed && pagePlayer.isShareLink());

// The program that an address names is not opened until it is pressed, but the page says what it is.
const listing = pagePlayer.view.byId("listing");
const given = pagePlayer.query.get("src")?.split(/[?#]/)[0].split("/").pop();
if (given && listing?.dataset.whenGiven) {
  pagePlayer.view.byId("program-name").textContent = given;
  listing.dataset.whenEmpty = listing.dataset.whenGiven.replace("{name}", () => given);
}

// Only the browser knows where the site has been put.
const snippet = pagePlayer.view.byId("snippet");
if (snippet) snippet.value = snippet.value.replace("embed.html", (page) => pagePlayer.resolve(page));
