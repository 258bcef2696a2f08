// Answers a press in a browser that cannot even parse the player's script. It keeps to older syntax.

addEventListener("error", () => {
  if (!document.getElementById("pressed")) return; // The player has started, and has removed that.
  const player = document.getElementById("player");
  const { old, oldDetail } = JSON.parse(player.dataset.config).words;
  document.addEventListener("click", () => {
    document.getElementById("fault").textContent = old;
    document.getElementById("fault-detail").textContent = oldDetail;
    player.dataset.state = "error";
    parent.postMessage({ runhere: 1, type: "state", state: "error" }, "*");
    parent.postMessage({ runhere: 1, type: "error", cause: `${old} ${oldDetail}` }, "*");
  }, { once: true });
});
