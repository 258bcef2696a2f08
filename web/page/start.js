// What a static page cannot know of itself.

let postedState;
function postState() {
  const { state } = player.dataset;
  if (state !== postedState) effects.post({ message: { type: "state", state } });
  postedState = state;
}
new MutationObserver(() => {
  postState();
  const broken = player.matches("[data-state=error]:not([data-refused]), [data-python=failed]");
  if (broken) checkOutdated().catch(() => {});
  else byId("course-changed").hidden = true;
}).observe(player, { attributeFilter: ["data-state", "data-python"] });
postState();
byId("new-tab").href = location.href;
if (byId("snippet")) byId("snippet").value = byId("snippet").value.replace("embed.html", absolute);
if (byId("fullscreen")) byId("fullscreen").hidden = !document.fullscreenEnabled;
if (byId("ide") && (query.has("listing") || (config.ideAlone && !framed))) {
  byId("ide").hidden = false;
}
document.body.classList.toggle("shared", framed && isLink());
observe();
if (config.startsItself) ask(true);
parsed.then(() => {
  const early = "popover" in player && byId("pressed").matches(":popover-open");
  player.querySelectorAll("[data-early]").forEach((element) => element.remove());
  if (byId("run")) byId("run").removeAttribute("popovertarget");
  if (early && player.dataset.state === "ready") byId("run").click();
});
