// The voice, the effects and the music, played here. Unasked, it plays only what the table's own speaker cannot.
import { on } from "./link.js";
import { notify, remembered, withdraw } from "./parts.js";
import { ownVoice, speakLine, wakeVoice } from "./voice.js";
import { say } from "./words.js";

/**
 * @typedef {{unheard: string[], language: string, kind: string}} View
 * @typedef {{path: string, effect: string, isHeardOut: boolean}} Effect
 * @typedef {{path: string, text: string, pitch: number, pace: number, prefersClip: boolean}} Line
 * @typedef {{path: string, key: string, level: number}} Music
 * @typedef {{steps: (Effect | Line)[], music: Music | null, level: number, dipped: number}} Script
 * @typedef {{context: AudioContext, all: GainNode, effects: GainNode, music: GainNode}} Desk
 */

const RING_MS = 400;
const BREATH_MS = 250;
const FADE_SECONDS = 0.8;
const DIP_SECONDS = 0.015;
const RISE_SECONDS = 0.25;
const IDLE_MS = 300_000;
const MAX_WAITING = 24;
const LATEST = 0;

const choice = remembered("sound");
/** @type {Map<string, Promise<AudioBuffer | null>>} */
const effects = new Map();
/** @type {Desk | null} */
let desk = null;
/** @type {View | null} */
let lastView = null;
/** @type {{key: string, fader: GainNode, source?: AudioBufferSourceNode} | null} */
let loop = null;
let playing = new AbortController();
let queue = Promise.resolve();
let waiting = 0;
let newest = 0;
let idle = 0;

/** @param {View} view */
function wanted(view) {
  const chosen = choice.get();
  if (chosen === null) return view.unheard;
  return chosen ? ["voice", "effects"] : [];
}

/** @param {View} view */
export const isSounding = (view) => wanted(view).length > 0;

/** @param {View} view */
export function toggleSound(view) {
  choice.set(!isSounding(view));
  lastView = view;
  openDesk();
  hush();
  changeMusic(null);
  resumeMusic();
  if (desk && isSounding(view)) blip(desk);
}

/** So that the grown-up hears at once that it is on. @param {Desk} desk */
function blip({ context, effects }) {
  const buffer = new AudioBuffer({ length: context.sampleRate / 8, sampleRate: context.sampleRate });
  const shape = (/** @type {number} */ time) => 0.2 * Math.sin(700 * time) * Math.sin(Math.PI * time);
  buffer.getChannelData(0).set(Array.from(buffer.getChannelData(0), (_, at) => shape(at / buffer.length)));
  start(buffer, effects);
}

function hush() {
  playing.abort();
  playing = new AbortController();
  queue = Promise.resolve();
}

// A browser makes no sound until somebody has touched the page.
for (const kind of ["pointerup", "touchend", "click", "keydown"]) {
  addEventListener(kind, openDesk, { capture: true });
}
on("view", (/** @type {View} */ view) => {
  lastView = view;
  heedSilentSwitch();
});
// A hidden page hears no cues, so its music would never end.
document.addEventListener("visibilitychange", () => (document.hidden ? changeMusic(null) : resumeMusic()));

/** An iPad's silent switch mutes all but "playback", which in turn stops whatever else the iPad is playing. */
function heedSilentSwitch() {
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = lastView && isSounding(lastView) ? "playback" : "auto";
}

function openDesk() {
  heedSilentSwitch();
  if (lastView && isSounding(lastView)) wakeVoice();
  withdraw(say("web.sounds.touch"));
  if (!desk) {
    const context = new AudioContext();
    const [all, effects, music] = [context.createGain(), context.createGain(), context.createGain()];
    all.connect(context.destination);
    effects.connect(all);
    music.connect(all);
    desk = { context, all, effects, music };
    resumeMusic();
  }
  desk.context.resume();
}

function resumeMusic() {
  if (desk && lastView && isSounding(lastView)) fetchScript(LATEST, lastView);
}

/** Fetches a cue's script, and sets the volume and the music by it if no later one has been asked for.
 * @param {number} serial @param {View} view @returns {Promise<Script | null>} */
async function fetchScript(serial, view) {
  const turn = ++newest;
  const response = await fetch(`/page/script/${serial}${ownVoice(view.language) ? "" : "?clips"}`).catch(() => null);
  /** @type {Script | null} */
  const script = response?.status === 200 ? await response.json().catch(() => null) : null;
  if (desk && script && turn === newest) {
    desk.all.gain.value = script.level;
    changeMusic(wanted(view).includes("effects") ? script.music : null);
  }
  return script;
}

/** @param {Desk} desk @param {string} path */
async function fetchClip({ context }, path) {
  try {
    const response = await fetch(path);
    return response.status === 200 ? await context.decodeAudioData(await response.arrayBuffer()) : null;
  } catch {
    return null;
  }
}

/** @param {AudioBuffer} buffer @param {GainNode} into */
function start(buffer, into, isLoop = false) {
  const source = new AudioBufferSourceNode(into.context, { buffer, loop: isLoop });
  source.connect(into);
  source.start();
  return source;
}

/** @param {Music | null} music */
async function changeMusic(music) {
  if (!desk) return;
  const { context } = desk;
  clearTimeout(idle);
  if (music) idle = setTimeout(() => changeMusic(null), IDLE_MS);
  if (loop && loop.key !== music?.key) {
    loop.fader.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS / 4);
    loop.source?.stop(context.currentTime + 2 * FADE_SECONDS);
    loop = null;
  }
  if (!music) return;
  if (!loop) {
    const mine = { key: music.key, fader: new GainNode(context, { gain: 0 }) };
    loop = mine;
    mine.fader.connect(desk.music);
    const clip = await fetchClip(desk, music.path);
    if (loop !== mine) return;
    loop = clip && { ...mine, source: start(clip, mine.fader, true) };
  }
  if (loop?.source) loop.fader.gain.setTargetAtTime(music.level, context.currentTime, FADE_SECONDS / 4);
}

/** @param {Desk} desk @param {number} share What is left of the music and the effects. */
function dip({ context, effects, music }, share) {
  music.gain.setTargetAtTime(share, context.currentTime, share < 1 ? DIP_SECONDS : RISE_SECONDS);
  effects.gain.setTargetAtTime(share, context.currentTime, DIP_SECONDS);
}

/** @param {number} ms @param {AbortSignal} signal @returns {Promise<unknown>} */
const pause = (ms, signal) =>
  new Promise((done) => {
    setTimeout(done, ms);
    signal.addEventListener("abort", done);
  });

/** @param {Desk} desk @param {Effect} effect @param {AbortSignal} signal */
async function playEffect(desk, { effect, path, isHeardOut }, signal) {
  const coming = effects.get(effect) ?? fetchClip(desk, path);
  effects.set(effect, coming);
  const started = coming.then((clip) => {
    if (!clip) effects.delete(effect);
    else if (!signal.aborted) start(clip, desk.effects);
    return clip;
  });
  if (!isHeardOut) return;
  dip(desk, 1);
  await pause(1000 * ((await started)?.duration ?? 0) - RING_MS, signal);
}

/** In the device's voice or as the companion's clip, each standing in for the other.
 * @param {Desk} desk @param {Line} line @param {Script} script @param {View} view @param {AbortSignal} signal */
async function speak(desk, { text, path, pitch, pace, prefersClip }, script, view, signal) {
  async function asClip() {
    const clip = await fetchClip(desk, path);
    if (!clip || signal.aborted) return false;
    dip(desk, script.dipped);
    const source = start(clip, desk.all);
    signal.onabort = () => source.stop();
    await pause(clip.duration * 1000 + BREATH_MS, signal);
    return true;
  }
  function inOwnVoice() {
    const voice = ownVoice(view.language);
    if (voice) dip(desk, script.dipped);
    return voice && speakLine(text, { voice, volume: script.level, pitch, rate: pace }, signal);
  }
  const [first, second] = prefersClip ? [asClip, inOwnVoice] : [inOwnVoice, asClip];
  if (!(await first()) && !signal.aborted) await second();
}

/** @param {Desk} desk @param {Script | null} script @param {View} view @param {AbortSignal} signal */
async function play(desk, script, view, signal) {
  for (const step of script?.level ? script.steps : []) {
    if (signal.aborted || !script) return;
    if ("effect" in step && wanted(view).includes("effects")) await playEffect(desk, step, signal);
    if ("text" in step && wanted(view).includes("voice")) await speak(desk, step, script, view, signal);
  }
}

/** @param {{serial: number, interrupts: boolean, sentences?: string[]}} cue @param {View} view */
export function hear(cue, view) {
  if (cue.interrupts) hush();
  if (!isSounding(view)) {
    changeMusic(null);
    return;
  }
  if (!desk && view.kind === "table") notify(say("web.sounds.touch"), { art: "sound" });
  if (!desk || (waiting > MAX_WAITING && !cue.interrupts)) return;
  const [here, script, { signal }] = [desk, fetchScript(cue.serial, view), playing];
  const perform = async () => play(here, await script, view, signal).catch(() => {});
  // A press that is only answered by a sound is answered now, and not after the speech in hand.
  if (cue.sentences?.length === 0 && !cue.interrupts) {
    perform();
    return;
  }
  waiting++;
  queue = queue.then(perform).then(() => {
    if (--waiting === 0) dip(here, 1);
  });
}
