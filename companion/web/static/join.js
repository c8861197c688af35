// The door: the join code, typed or carried by a QR code's link.
import { html, svg } from "/scenery/drawing.js";
import { connect, get, post } from "./link.js";
import { button, icon } from "./parts.js";
import { say } from "./words.js";

const QUIET_SQUARES = 4;

/** Resolves to what went wrong, or to "". */
async function knock(path, body) {
  const response = await post(path, body).catch(() => null);
  if (response?.ok) return "";
  if (response?.status === 429) return say("web.join.wait", { count: response.headers.get("retry-after") });
  return say(response ? "web.join.wrong" : "web.unsent");
}

export async function joinByLink() {
  if (!location.hash.startsWith("#join/")) return false;
  const code = location.hash.split("/")[1];
  history.replaceState(null, "", "/");
  return !(await knock("/join", { code }));
}

export function joinPage() {
  const code = html("input", {
    id: "code",
    class: "code",
    inputmode: "numeric",
    autocomplete: "one-time-code",
    maxlength: 9,
    required: "",
  });
  const said = html("p", { class: "problem", role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    said.textContent = await knock("/join", { code: code.value });
    if (!said.textContent) connect();
  }
  const sayCode = async () => (said.textContent = (await knock("/join/say", {})) || say("web.join.saying"));
  const node = html(
    "form",
    { class: "card alone", onsubmit },
    html("div", { class: "mascot" }, icon("logo")),
    html("h1", {}, say("web.join.title")),
    html("p", {}, say("web.join.ask")),
    html("label", { for: "code", class: "unseen" }, say("web.join.code")),
    code,
    said,
    html("button", { class: "pill go" }, icon("play"), say("web.join.go")),
    button("say", "sound", say("web.join.say"), sayCode),
  );
  return { node };
}

/** What a grown-up who is in shows to the next screen. */
export async function invitation() {
  const { address, code, squares } = await get("/page/invitation");
  if (!code) return [html("p", {}, say("web.join.loopback"))];
  const size = squares.length + 2 * QUIET_SQUARES;
  const dark = squares.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x + QUIET_SQUARES} ${y + QUIET_SQUARES}h1v1h-1z` : "")),
  );
  const said = html("p", { role: "status" });
  const sayCode = async () => (said.textContent = await knock("/join/say", {}));
  return [
    svg(
      "svg",
      {
        class: "square",
        viewBox: `0 0 ${size} ${size}`,
        role: "img",
        "aria-label": say("web.join.square"),
        "shape-rendering": "crispEdges",
      },
      svg("path", { d: dark.join("") }),
    ),
    html("p", {}, say("web.join.how", { address, code })),
    button("say", "sound", say("web.join.say"), sayCode),
    said,
  ];
}
