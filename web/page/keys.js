// The keyboard.

// Keys are the program's unless a field, a button or the rest of the page has a use for them.
function forProgram({ target, key }) {
  if (!(worker || head) || /ready|error/.test(player.dataset.state)) return false;
  if (!dataOf({ target }, "[data-keys], #ide").keys) return false;
  if (!pictureInView && /^( |Arrow.*)$/.test(key)) return false; // they scroll
  if (target.matches("[type=range]")) return !/^(Arrow|Page|Home|End)/.test(key);
  if (target.matches("select, textarea, input:not([type=checkbox], [type=radio])")) return false;
  return !(/^( |Enter)$/.test(key) && target.matches("button, a, input, summary"));
}

const focusScreen = () => byId("screen") && byId("screen").focus({ preventScroll: true });

on(document, "keydown", (event) => {
  const { key, code = "", repeat, ctrlKey: ctrl, altKey: alt, metaKey: meta } = event;
  if (!(key && forProgram(event))) return;
  if (!(ctrl || alt || meta) && new RegExp(config.keys, "u").test(key)) {
    event.preventDefault();
    focusScreen(); // for the Enter that may follow
  }
  const alt_graph = event.getModifierState("AltGraph");
  send("key_down", { key, code, repeat, ctrl, alt, meta, alt_graph });
});
on(document, "keyup", ({ key = "", code = "" }) => send("key_up", { key, code }));
on(document, "paste", ({ clipboardData }) => {
  const text = clipboardData.getData("text");
  if (forProgram({ target: document.activeElement })) send("paste_on_screen", { text });
});

// A control must not keep the focus, or it would take the program's next Enter. The keys on the page
// do keep it for someone who is working them from a keyboard.
on(document, "click", ({ target, detail }) => {
  if (target.closest(".tools") || (detail && target.closest(".pad, #keyboard"))) setTimeout(focusScreen);
});

// An observer sees beyond an iframe. It is told a frame late, so after a press it is asked again.
let pictureInView = true;
const pictureObserver = new IntersectionObserver((entries) => {
  pictureInView = entries.pop().isIntersecting;
  // From within an iframe, Space never scrolls the page round it.
  if (framed && !pictureInView && byId("screen").matches(":focus")) parent.focus();
});

function lookAtPicture() {
  if (!byId("screen")) return;
  pictureInView = true;
  pictureObserver.disconnect();
  pictureObserver.observe(byId("screen"));
}

on(player, "focusin pointerdown", lookAtPicture);
lookAtPicture();

// A game that is being played stays in view when the phone is turned.
matchMedia("(orientation: landscape)").onchange = () => {
  const playing = pictureInView && player.contains(document.activeElement);
  if (playing && !framed) requestAnimationFrame(() => player.scrollIntoView({ block: "nearest" }));
};
