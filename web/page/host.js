// Messages from the page that embeds this one.

on(window, "message", ({ source, data }) => {
  if (!framed || source !== parent || !data || data.runhere !== 1) return;
  const { text, name, bytes } = data;
  const fields = [data.type, text, name].filter((field) => field !== undefined);
  if (!fields.every((field) => typeof field === "string")) return;
  const broken = player.dataset.state === "error" || player.dataset.python === "failed";
  const retrying = data.type === "retry" && (slow || broken);
  if (retrying && (slow || !("refused" in player.dataset))) startAgain();
  const type = retrying ? "run" : data.type;
  if (["run", "reset", "load", "check"].includes(type)) ask(type === "run" && "program");
  const file = bytes instanceof ArrayBuffer || bytes instanceof Uint8Array;
  const content = file ? Promise.resolve(bytes.slice(0, config.largest + 1)) : undefined;
  send("host_message", { message: { type, text, name } }, content);
});
