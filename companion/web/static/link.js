// The line to the table: one stream of events in, and taps out.
import { grownUp, hasPass } from "./grown-up.js";
import { notify, withdraw } from "./parts.js";
import { say } from "./words.js";

const SILENCE_MS = 25_000;
const RETRY_MS = [300, 1000, 2000, 4000];
const PROBE_MS = 4000;
const TAP_MS = 15_000;
const [TOO_BIG, NEEDS_GROWN_UP] = [413, 428];
const KINDS = ["view", "cue", "lights", "flash", "ping"];

/** @type {Record<string, ((value: any) => unknown)[]>} */
const listeners = Object.fromEntries([...KINDS, "lost", "locked"].map((kind) => [kind, []]));
/** @type {EventSource | null} */
let source = null;
let timer = 0;
let failures = 0;

/** @param {string} kind @param {(value: any) => unknown} listener */
export const on = (kind, listener) => listeners[kind].push(listener);

/** @param {string} kind @param {unknown} [value] */
function emit(kind, value) {
  for (const listener of listeners[kind]) listener(value);
}

/** AbortSignal.timeout is too new for a tablet that has been handed down. @param {number} ms */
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

/** @param {string} path @returns {Promise<any>} */
export async function get(path) {
  const unreached = () => Promise.reject(new Error(say("web.unreached")));
  const response = await fetch(path, { signal: within(TAP_MS) }).catch(unreached);
  const body = await response.json().catch(unreached);
  if (!response.ok) throw new Error(whyNot(response, body));
  return body;
}

/** The server's own failures are worded for a script, in English.
 * @param {Response} response @param {{ refused?: string, error: string }} body */
function whyNot({ status }, body) {
  if (status === TOO_BIG) return say("web.too-big");
  return status >= 500 ? say("web.failed") : (body.refused ?? body.error);
}

/** For the door, which is before any grown-up is known. @param {string} path @param {object} body */
export const post = (path, body) =>
  fetch(path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: within(TAP_MS),
  });

/**
 * Every change goes this way. The server knows which of them last, and for those a grown-up is asked.
 * Resolves to the reply, or else to null: `complain` has been told why not, or "" if no grown-up agreed.
 * @param {string} path
 * @param {RequestInit & { patience?: number }} request
 * @param {(why: string) => unknown} [complain]
 * @returns {Promise<any>}
 */
export async function change(path, { patience, ...request }, complain = notify) {
  function send() {
    const headers = new Headers(hasPass() ? { "companion-grown-up": "agreed" } : {});
    return fetch(path, { method: "POST", ...request, headers, signal: patience ? within(patience) : null });
  }
  try {
    let response = await send();
    if (response.status === NEEDS_GROWN_UP) {
      if (!(await grownUp())) {
        complain("");
        return null;
      }
      response = await send();
    }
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

/**
 * A tap is never taken twice.
 * @param {string} what
 * @param {object} [details]
 * @param {(why: string) => unknown} [complain]
 */
export const tap = (what, details = {}, complain = notify) =>
  change("/page/taps", { body: JSON.stringify({ do: what, ...details }), patience: TAP_MS }, complain);
