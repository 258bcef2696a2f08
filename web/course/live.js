// Added to each page by `runhere serve`: reloads it after a build, or shows why that failed.

const { status: statusUrl, stamp } = document.currentScript.dataset;
const errors = Object.assign(document.createElement("pre"), { id: "build-errors", tabIndex: 0 });
errors.setAttribute("role", "alert");
errors.setAttribute("aria-label", "The build failed, so this is the last good page.");
document.body.append(errors);

const poll = async () => {
  try {
    const latest = await (await fetch(statusUrl)).json();
    if (latest.stamp && latest.stamp !== stamp) return location.reload();
    if (errors.textContent !== latest.error) errors.textContent = latest.error;
  } catch {
    // The server has stopped, and may be started again.
  }
  setTimeout(poll, 500);
};
poll();
