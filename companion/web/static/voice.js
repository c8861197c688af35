// The device's own voice, where it is known to keep the words, and so the children's names, on the device.

const START_MS = 2000;
const MOST_MS_A_LETTER = 200;
/** Safari lists bells, whispers and robots first, and marks every voice as the default. */
const NOVELTY = /^com\.apple\.(speech\.synthesis\.voice|eloquence)\./;
/** Other browsers on a Mac give only a voice's name. */
const PLAIN = /^(Samantha|Daniel|Mónica|Paulina)\b/;

let hasSpoken = false;

/** Android calls every voice local, and a large tablet of that kind says that it is Linux. */
const mayBeAndroid = () =>
  /Android/.test(navigator.userAgent) || (/Linux|CrOS/.test(navigator.userAgent) && navigator.maxTouchPoints > 0);

/** @param {string} language @returns {SpeechSynthesisVoice | undefined} */
export function ownVoice(language) {
  const all = mayBeAndroid() ? [] : (globalThis.speechSynthesis?.getVoices() ?? []);
  const isDefaultChosen = all.filter((voice) => voice.default).length === 1;
  /** @param {SpeechSynthesisVoice} voice */
  const merit = ({ name, lang, voiceURI, default: isDefault }) =>
    8 * Number(isDefault && isDefaultChosen) +
    4 * Number(/\.(premium|enhanced)\./.test(voiceURI)) +
    2 * Number(lang === navigator.language && (voiceURI !== name || PLAIN.test(name))) +
    Number(PLAIN.test(name));
  return all
    .filter((voice) => voice.localService && !NOVELTY.test(voice.voiceURI))
    .filter((voice) => voice.lang.toLowerCase().split(/[-_]/)[0] === language.split("-")[0])
    .sort((one, other) => merit(other) - merit(one))[0];
}

/** For a tap or a key: WebKit lets a page speak only once it has done so during one. */
export function wakeVoice() {
  if (!hasSpoken && !mayBeAndroid()) globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}

/**
 * Resolves once the line is over, to whether it was begun. An engine that will not speak may never say so.
 * @param {string} text
 * @param {{voice: SpeechSynthesisVoice, volume: number, pitch: number, rate: number}} manner
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
export function speakLine(text, manner, signal) {
  // Some engines read angle brackets as markup, and double square ones as commands.
  const line = new SpeechSynthesisUtterance(text.replace(/[<>[\]]/g, " "));
  return new Promise((resolve) => {
    let isBegun = false;
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
      resolve(isBegun);
    };
    const giveUp = () => {
      speechSynthesis.cancel();
      end();
    };
    const begin = () => {
      isBegun = hasSpoken = true;
      clearTimeout(timer);
    };
    let timer = setTimeout(giveUp, START_MS);
    signal.addEventListener("abort", giveUp);
    Object.assign(line, manner, { lang: manner.voice.lang, onerror: end });
    line.onstart = () => {
      begin();
      timer = setTimeout(giveUp, START_MS + (MOST_MS_A_LETTER * text.length) / manner.rate);
    };
    line.onend = () => {
      begin();
      end();
    };
    speechSynthesis.speak(line);
  });
}
