// The real keyboard. Its keys are the program's unless a field, a button or the page has a use for them.

/** @import { Player } from "../player.js" */
import { dataAround } from "../view.js";

export function connectKeyboard(/** @type {Player} */ player) {
  const { view, config, options, startup } = player;
  const screen = view.byId("screen");
  const programsKeys = new RegExp(config.keys, "u");
  const keysDown = new Set();
  let isScreenInView = true;

  function isForProgram(/** @type {Element} */ target, key = "") {
    const isPlaying = (startup.session || startup.headStart) && !["ready", "error"].includes(view.flags.state);
    if (config.startsItself && view.flags.python !== "ready") return false; // It says that it is loading.
    if (!isPlaying || !dataAround(target, "[data-keys], #ide").keys) return false;
    if (!isScreenInView && /^( |Arrow.*)$/.test(key)) return false; // These keys scroll the page.
    if (target.matches("[type=range]")) return !/^(Arrow|Page|Home|End)/.test(key);
    if (target.matches("select, textarea, input:not([type=checkbox], [type=radio])")) return false;
    return !(/^( |Enter)$/.test(key) && target.matches("button, a, input, summary"));
  }

  view.on(view.root, "keydown", (event) => {
    const { target, key, code = "", repeat, ctrlKey: ctrl, altKey: alt, metaKey: meta } = event;
    if (key === "Enter" && target === screen && view.flags.state === "ready") return view.byId("run").click();
    if (key === "Enter" && repeat && !keysDown.has(code || key)) return; // It is still down from starting the program.
    if (!(key && isForProgram(target, key))) return;
    if (!(ctrl || alt || meta) && programsKeys.test(key)) {
      event.preventDefault();
      view.focusScreen(); // A button would take the Enter that may follow.
    }
    keysDown.add(code || key);
    player.send("key_down", { key, code, repeat, ctrl, alt, meta, alt_graph: event.getModifierState("AltGraph") });
  });
  // A key may come up after the focus has left the player.
  const onKeyUp = ({ key = "", code = "" }) => keysDown.delete(code || key) && player.send("key_up", { key, code });
  view.on(window, "keyup", onKeyUp, { capture: true });
  view.on(window, "blur", () => player.send("blur"));
  view.on(view.root, "paste", ({ clipboardData }) => {
    const focused = view.tree.activeElement;
    const text = clipboardData.getData("text");
    if (focused?.id === "listing") {
      startup.ask("tool");
      player.send("paste_on_listing", { text });
    } else if (focused && isForProgram(focused)) {
      player.send("paste_on_screen", { text });
    }
  });

  // A control must not keep the focus, or it would take the program's next Enter. The keys on the page
  // do keep it for someone who is working them from a keyboard.
  view.on(view.root, "click", ({ target, detail: clicks }) => {
    if (target.closest(".tools") || (clicks && target.closest(".pad, #keyboard"))) setTimeout(() => view.focusScreen());
  });

  // A game that is being played stays in view when the phone is turned.
  const orientation = matchMedia("(orientation: landscape)");
  view.on(orientation, "change", () => {
    if (isScreenInView && view.player.contains(view.tree.activeElement) && !options.framed) view.bringIntoView();
  });

  if (!screen) return;
  // An observer sees beyond an iframe. It is told a frame late, so after a press it is asked again.
  const observer = new IntersectionObserver((entries) => {
    isScreenInView = entries.at(-1).isIntersecting;
    // From within an embed, Space never scrolls the page around it. A whole lesson scrolls itself.
    if (options.framed && view.byId("body")?.matches(".embed") && !isScreenInView && screen.matches(":focus")) parent.focus();
  });
  observer.observe(screen);
  view.onDispose(() => observer.disconnect());
  view.on(view.player, "focusin pointerdown", () => {
    isScreenInView = true;
    observer.disconnect();
    observer.observe(screen);
  });
}
