// Applying Python's replies.

let alarm; // for the next tick

function paint(canvas, pixels, top) {
  const image = new ImageData(new Uint8ClampedArray(pixels), canvas.width);
  canvas.getContext("2d", { alpha: false }).putImageData(image, 0, top); // so it needs no blending
}

const effects = {
  focus: ({ id }) => byId(id).focus({ preventScroll: id === "editor" }), // see scroll_to
  announce: ({ text }) => (byId("announcement").textContent = text),
  picture: ({ top, pixels }) => paint(player.querySelector("canvas"), pixels, top),
  paint: ({ id, pixels }) => paint(byId(id), pixels, 0),
  download({ name, data }) {
    const href = URL.createObjectURL(new Blob([data]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },
  fetch: ({ url }) => fetchFile(url, "omit"),
  navigate: ({ address }) => history.pushState(null, "", address),
  post: ({ message }) => framed && parent.postMessage(Object.assign({ runhere: 1 }, message), "*"),
};

function apply(reply) {
  const focused = document.activeElement;
  for (const [id, what, value] of reply.updates) {
    const element = byId(id);
    if (!element) continue;
    if (what[0] !== "@") element[what] = value;
    else if (value === null) element.removeAttribute(what.slice(1));
    else element.setAttribute(what.slice(1), value);
  }
  if (player.contains(focused) && focused.closest("[hidden]")) focusScreen();
  for (const effect of reply.effects) effects[effect.type](effect);
  clearTimeout(alarm);
  if (reply.wake !== null) alarm = setTimeout(() => send("tick"), reply.wake - performance.now());
}
