// Every word on the page comes from the phrase files, by way of the server.

const books = new Map();
let words = {};

/** Speak in this game's phrases, or with no game in the common ones. Any new `language` fetches them afresh. */
export async function useWords(game, language) {
  const key = `${language}/${game}`;
  if (!books.has(key)) {
    const response = await fetch(game ? `/words?game=${encodeURIComponent(game)}` : "/words").catch(() => {
      throw new Error(say("web.unreached"));
    });
    const book = await response.json();
    if (!response.ok) throw new Error(book.error);
    books.set(key, book);
  }
  words = books.get(key).words;
  document.documentElement.lang = books.get(key).language;
}

export const canSay = (key) => Object.hasOwn(words, key);

export function say(key, slots = {}) {
  const wording = words[key] ?? words[`${key}.${slots.count === 1 ? "one" : "other"}`] ?? key;
  return wording.replace(/( [yo] )?\{(\w+)\}/g, (_, word, slot) => joined(word ?? "", `${slots[slot] ?? ""}`));
}

/** In Spanish it is "Ana e Inés", and "Ana u Óscar". */
function joined(word, filling) {
  if (!word || !/^es\b/.test(document.documentElement.lang)) return word + filling;
  const list = new Intl.ListFormat("es", { type: word === " y " ? "conjunction" : "disjunction" });
  // Intl knows the sounds, but not through an accent.
  return list.formatToParts(["-", filling.normalize("NFD") || "-"])[1].value + filling;
}

export function listed(names) {
  return names.length < 2 ? names.join("") : say("list", { first: names.slice(0, -1).join(", "), last: names.at(-1) });
}

/** For a language that the browser may never have heard of, such as one that the family made up. */
export function inLanguage(language, write, otherwise) {
  try {
    return write(language) ?? otherwise;
  } catch {
    return otherwise;
  }
}
