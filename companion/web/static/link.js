// The line to the table: one stream of events in, and taps out.
import { notify, withdraw } from "./parts.js";
import { say } from "./words.js";

const SILENCE_MS = 25_000;
const RETRY_MS = [300, 1000, 2000, 4000];
const PROBE_MS = 4000;
const TAP_MS = 15_000;
const KINDS = ["view", "cue", "lights", "flash", "ping"];

const listeners = Object.fromEntries([...KINDS, "lost", "locked"].map((kind) => [kind, []]));
let source = null;
let timer = 0;
let failures = 0;

export const on = (kind, listener) => listeners[kind].push(listener);
const emit = (kind, value) => listeners[kind].forEach((listener) => listener(value));

/** AbortSignal.timeout is too new for a tablet that has been handed down. */
function within(ms) {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), ms);
  return waiting.signal;
}

function hangUp() {
  source?.close();
  source = null;
  clearTimeout(timer);
}

/** Each stream starts with the whole view, so connecting again is all that catching up takes. */
export function connect() {
  hangUp();
  source = new EventSource("/page/events");
  timer = setTimeout(retry, SILENCE_MS);
  source.onerror = retry;
  for (const kind of KINDS) {
    source.addEventListener(kind, (event) => {
      failures = 0;
      clearTimeout(timer);
      timer = setTimeout(retry, SILENCE_MS);
      emit(kind, JSON.parse(event.data));
    });
  }
}

async function retry() {
  hangUp();
  // An EventSource does not tell why it failed.
  const status = await fetch("/page/events", { method: "HEAD", signal: within(PROBE_MS) }).then(
    (response) => response.status,
    () => 0,
  );
  if (source) return;
  clearTimeout(timer);
  if (status === 401) return emit("locked");
  if (failures || status !== 200) emit("lost", status === 503 ? "web.full" : "web.offline");
  timer = setTimeout(connect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
}

// A hidden page gives its stream back: a browser allows only six to one server.
document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));
addEventListener("online", connect);

export async function get(path) {
  const unreached = () => Promise.reject(new Error(say("web.unreached")));
  const response = await fetch(path, { signal: within(TAP_MS) }).catch(unreached);
  const body = await response.json().catch(unreached);
  if (!response.ok) throw new Error(whyNot(response, body));
  return body;
}

/** The server's own failures are worded for a script, in English. */
const whyNot = (response, body) => (response.status >= 500 ? say("web.failed") : (body.refused ?? body.error));

export const post = (path, body) =>
  fetch(path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: within(TAP_MS),
  });

/** Resolves to the reply, or to null once `complain` has been told why not. A tap is never sent twice. */
export async function tap(what, details = {}, complain = notify) {
  try {
    const response = await post("/page/taps", { do: what, ...details });
    const reply = await response.json();
    // Left up, its "try again" would get the same tap a second time.
    withdraw(say("web.unsent"));
    if (response.ok) return reply;
    complain(whyNot(response, reply));
  } catch {
    complain(say("web.unsent"));
  }
  return null;
}
