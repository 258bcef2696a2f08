// Buttons, fields and files. A button's `data-do`, or a field's `data-input`, names its event.

/** @import { Player } from "../player.js" */
import { copyField } from "../clipboard.js";
import { dataAround } from "../view.js";
import { chosen, whenDropped } from "./files.js";

export function connectControls(/** @type {Player} */ player) {
  const { view, config, options, startup } = player;

  // Only the page can do these, and most of them only while the press lasts.
  const commands = {
    retry() {
      const hasStarted = startup.restart();
      if (config.startsItself) return startup.ask("program");
      if (!hasStarted) return view.byId("run").click();
      if (!startup.headStart) player.send("resume");
      view.byId("screen").focus();
    },
    fullscreen: () => (view.tree.fullscreenElement ? document.exitFullscreen() : view.player.requestFullscreen()),
    reload: () => options.reload?.(),
    pick: () => view.byId("picker").click(),
    pick_folder: () => view.byId("folder-picker").click(),
    copy: ({ field }, button) => copyField(view.byId(field), button, config.words, config.confirmation),
  };

  /** Several files go as one run of bytes, with each one's path and size. */
  function openFiles(/** @type {[string, File][]} */ files) {
    if (!files.length) return;
    if (startup.hasGivenUp) startup.restart();
    startup.abandonSource();
    startup.ask("program");
    const [[first]] = files;
    const parts = files.length > 1 || first.includes("/") ? files.map(([path, { size }]) => [path, size]) : [];
    const content = new Blob(files.map(([, file]) => file)).slice(0, config.largest + 1).arrayBuffer();
    player.send("open_file", { name: first.split("/")[0], parts }, content);
  }

  view.on(view.root, "click", ({ target, detail: clicks, clientX, clientY }) => {
    const data = dataAround(target, "[data-do], [data-key]");
    if (data.key && !clicks) player.send("tap", { keys: data.key }); // It was pressed from a keyboard.
    if (!data.do || target.closest("[aria-disabled=true]")) return;
    if (commands[data.do]) return commands[data.do](data, target.closest("button"));
    const early = data.do === "edit" && Boolean(player.editor?.openEarly());
    if (data.do === "run") {
      startup.ask("lesson");
      view.byId("screen").focus();
      if (!options.framed) view.bringIntoView();
    } else {
      startup.ask("starts" in data ? "program" : "tool");
    }
    const box = target.getBoundingClientRect();
    const details = { x: (clientX - box.x) / box.width, y: (clientY - box.y) / box.height };
    const fields = target.closest("[data-form]")?.querySelectorAll("[name]") ?? [];
    for (const { name, value } of fields) details[name] = value;
    if (view.flags.python !== "ready") details.scrolled = scrollY;
    player.send(data.do, { ...details, ...data, clicks, early, focused: view.tree.activeElement?.id ?? "" });
    if (!early && data.do !== "run") startup.showWaitAt(target.closest("button"), data.do);
  });

  view.on(view.root, "input", ({ target }) => {
    const { value, checked, dataset } = target;
    if (dataset.input) player.send(dataset.input, { value, checked });
    if (!["picker", "folder-picker"].includes(target.id)) return;
    openFiles(chosen(target));
    target.value = ""; // The same file can then be chosen again.
  });
  view.on(view.root, "dragover drop", (event) => {
    if (!(view.byId("picker") && event.dataTransfer.types.includes("Files"))) return;
    event.preventDefault();
    if (event.type === "drop") whenDropped(event.dataTransfer, openFiles);
  });
  view.byId("fullscreen")?.toggleAttribute("hidden", !document.fullscreenEnabled);
  view.byId("new-tab").href = options.address();
}
