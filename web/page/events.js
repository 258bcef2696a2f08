// Buttons, fields, files and what is in view.

function sendFile(file) {
  if (!file) return;
  if (!worker && asked) startAgain();
  ask(true);
  send("open_file", { name: file.name }, file.slice(0, config.largest + 1).arrayBuffer());
}

const observer = new IntersectionObserver((entries) =>
  entries.forEach(({ target, isIntersecting: visible }) => {
    const saving = navigator.connection && navigator.connection.saveData;
    if (visible && !saving && (config.preload || query.has("preload"))) warmUp();
    send("intersection", { id: target.id, visible });
  }),
);

function observe() {
  observer.disconnect();
  document.querySelectorAll("[data-observed]").forEach((element) => observer.observe(element));
  send("visibility", { visible: !document.hidden });
}

// Only the page can do these, and most of them only while the press lasts.
const commands = {
  retry() {
    if (config.startsItself) return startAgain() || ask(true);
    if (!startAgain()) return byId("run").click();
    if (!head) send("resume");
    byId("screen").focus();
  },
  fullscreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : player.requestFullscreen(),
  reload: () => location.reload(),
  pick: () => byId("picker").click(),
  copy({ field }, button) {
    byId(field).select();
    const copied = document.execCommand("copy"); // the newer way is closed to iframes and HTTP
    const status = button.nextElementSibling;
    button.focus();
    const news = copied ? config.words.copied : config.words.uncopied;
    status.textContent = news + (status.textContent === news ? "\u00a0" : ""); // so it is said again
    clearTimeout(status.timer);
    status.timer = setTimeout(() => (status.textContent = ""), config.confirmation);
  },
};

on(document, "click", (event) => {
  const { target, detail, clientX, clientY } = event;
  const data = dataOf(event, "[data-do], [data-key]");
  if (data.key && !detail) send("tap", { keys: data.key });
  if (commands[data.do]) return commands[data.do](data, target.closest("button"));
  if (!data.do) return;
  ask(data.do === "run" ? "program" : data.starts !== undefined);
  if (data.do === "run") byId("screen").focus();
  if (data.do === "run" && !framed) requestAnimationFrame(() => player.scrollIntoView({ block: "nearest" }));
  const box = target.getBoundingClientRect();
  const details = { x: (clientX - box.x) / box.width, y: (clientY - box.y) / box.height };
  const form = target.closest("[data-form]");
  if (form) form.querySelectorAll("[name]").forEach(({ name, value }) => (details[name] = value));
  send(data.do, Object.assign(details, data, { clicks: detail, focused: document.activeElement.id }));
});

on(document, "input", ({ target }) => {
  const { value, checked, dataset } = target;
  if (dataset.input) send(dataset.input, { value, checked });
  if (target.id !== "picker") return;
  sendFile(target.files[0]);
  target.value = "";
});
on(document, "dragover drop", (event) => {
  if (!(byId("picker") && event.dataTransfer.types.includes("Files"))) return;
  event.preventDefault();
  if (event.type === "drop") sendFile(event.dataTransfer.files[0]);
});
on(document, "visibilitychange", () => send("visibility", { visible: !document.hidden }));
on(document.querySelector("main"), "pointerover focusin", warmUp);
on(window, "blur", () => send("blur"));
on(window, "hashchange", () => send("address_changed", { link: isLink() }));
