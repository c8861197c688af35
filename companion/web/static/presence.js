// Typing a level or reading the settings sends the table nothing, and the box would take that for an empty room.
const EVERY_MS = 20_000;
let isTold = false;

function tell() {
  if (isTold) return;
  isTold = true;
  setTimeout(() => {
    isTold = false;
  }, EVERY_MS);
  fetch("/page/here", { method: "POST" }).catch(() => {});
}

for (const kind of ["pointerdown", "keydown", "input", "wheel"]) {
  addEventListener(kind, tell, { capture: true, passive: true });
}
