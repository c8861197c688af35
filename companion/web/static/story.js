// A past game, told as a story.
import { html } from "/scenery/drawing.js";
import { get } from "./link.js";
import { heading, link, sentence } from "./parts.js";
import { cover, games } from "./shelf.js";
import { listed, say } from "./words.js";

/** @param {string} number */
export async function storyPage(number) {
  const [shelf, story] = await Promise.all([games(), get(`/page/story?number=${encodeURIComponent(number)}`)]);
  const chapter = (/** @type {string[]} */ lines) => html("p", {}, lines.map(sentence).join(" "));
  const node = html(
    "article",
    { class: "card story" },
    html(
      "div",
      { class: "title" },
      cover(shelf.find((/** @type {{ name: string }} */ { name }) => name === story.game) ?? {}),
      html("h1", {}, story.title),
    ),
    html("p", {}, say("web.story.opening", { players: listed(story.players), title: story.title })),
    story.chapters.map(chapter),
    heading("h2", story.outcome ? "trophy" : "pause", say(story.outcome ? "web.story.end" : "web.story.to-go-on")),
    html(
      "div",
      { class: "row" },
      link("#home", "home", say("web.bar.home"), { class: "pill go" }),
      link(`/page/record?number=${story.number}`, "history", say("web.story.record"), { download: "" }),
    ),
  );
  return { node, title: story.title };
}
