// Saving the family's games, boards, names and settings as one file.
import { html } from "/scenery/drawing.js";
import { button, heading } from "./parts.js";
import { say } from "./words.js";

const KEEP_MS = 60_000;

/** It is fetched first, so that a refusal is shown here and never saved as if it were the backup. */
async function save() {
  const response = await fetch("/page/backup");
  if (!response.ok) return (await response.json()).error;
  const href = URL.createObjectURL(await response.blob());
  // The tablet knows the date, and a Pi may not.
  html("a", { href, download: `companion-${new Date().toLocaleDateString("sv")}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  return "";
}

export function backupSection() {
  const problem = html("p", { class: "problem", role: "alert" });
  let isSaving = false;
  const saving = button("backup", "box", say("web.backup.save"), async () => {
    if (isSaving) return;
    isSaving = true;
    problem.textContent = await save().catch(() => say("web.unsent"));
    isSaving = false;
  });
  return [
    heading("h3", "history", say("web.backup.title")),
    html("p", { class: "small" }, say("web.backup.about")),
    html("div", { class: "row" }, saving),
    problem,
  ];
}
