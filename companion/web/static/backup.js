// Saving the family's games, boards, names and settings as one file, and putting them back.
import { html, redraw } from "/scenery/drawing.js";
import { grownUp } from "./grown-up.js";
import { change } from "./link.js";
import { button, heading, notify, technical } from "./parts.js";
import { say } from "./words.js";

const KEEP_MS = 60_000;
/** These outlive a redraw of the panel, which any move on another screen brings. */
const status = html("div", { class: "column", "aria-live": "polite" });
const chooser = html("input", { type: "file", accept: ".zip,application/zip", hidden: true });
let isBusy = false;

/** @param {unknown[]} why */
const complain = (...why) => redraw(status, html("div", { class: "problem", role: "alert" }, why));

/** @param {() => Promise<unknown>} work */
async function oneAtATime(work) {
  if (isBusy) return;
  isBusy = true;
  await work().catch(() => complain(say("web.unsent")));
  isBusy = false;
  status.scrollIntoView({ block: "nearest" });
}

/** It is fetched first, so that a refusal is shown here and never saved as if it were the backup. */
async function save() {
  redraw(status);
  const response = await fetch("/page/backup");
  if (!response.ok) return complain(technical((await response.json()).error));
  const href = URL.createObjectURL(await response.blob());
  // The tablet knows the date, and a Pi may not.
  html("a", { href, download: `companion-${new Date().toLocaleDateString("sv")}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  const warnings = JSON.parse(response.headers.get("companion-warnings") ?? "[]");
  if (warnings.length) complain(say("web.backup.saved-but"), warnings.map(technical));
}

/**
 * @param {File} file
 * @param {() => void} whenRestored
 */
async function restore(file, whenRestored) {
  redraw(status, html("p", {}, say("web.backup.restoring")));
  const reply = await change("/page/backup", { body: file }, (why) => complain(say("web.backup.refused"), " ", why));
  if (!reply) return;
  redraw(status);
  whenRestored();
  location.hash = "";
  notify(reply.told, { art: "pip-cheer" });
}

/** @param {() => void} whenRestored */
export function backupSection(whenRestored) {
  chooser.onchange = async () => {
    const [file] = chooser.files;
    chooser.value = "";
    if (!file || isBusy) return;
    if (await grownUp(say("web.backup.sure", { file: file.name }))) oneAtATime(() => restore(file, whenRestored));
  };
  return [
    heading("h3", "history", say("web.backup.title")),
    html("p", { class: "small" }, say("web.backup.about")),
    html(
      "div",
      { class: "row" },
      button("backup", "box", say("web.backup.save"), () => oneAtATime(save)),
      button("restore", "undo", say("web.backup.restore"), () => chooser.click()),
      chooser,
    ),
    status,
  ];
}

document.getElementById("panel")?.addEventListener("close", () => isBusy || redraw(status));
