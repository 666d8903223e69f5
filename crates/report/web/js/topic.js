// A topic: its words, its texts and its nearest neighbour. And one of its words: the texts that gave it its weight.

/** @import { Link, Topic, View, Word } from "../types.js" */
import { isSample, report, topicOf, wordsOf } from "./data.js";
import { h } from "./dom.js";
import { counted, largest, percent, signed, total } from "./format.js";
import { colour } from "./layout.js";
import { UNSTABLE, topicFocus } from "./overview.js";
import { passage } from "./passage.js";
import { bar, corrections, link, own, paged, section, topicLink, topicName, trail } from "./widgets.js";

const CONTRAST_WORDS = 6;

/** @param {Word[]} words @param {string} fill @param {(word: string) => Link} to */
function wordBars(words, fill, to) {
  const most = largest(words.map(({ score }) => score));
  const rows = words.map(({ word, score }) => {
    const content = [own(word), bar(score / most, fill), h("span", {}, score.toFixed(most < 10 ? 3 : 1))];
    return h("li", {}, link(report.redacted ? undefined : to(word), "word", content));
  });
  return rows.length ? h("ol", { class: "words" }, rows) : h("p", { class: "hint" }, "None.");
}

/** @param {Topic} topic */
const searchIn = (topic) => (/** @type {string} */ word) => ({ view: "texts", topic: topic.id, q: word });

/** @param {Topic} topic */
function wordColumns(topic) {
  const hint = `What each adds for this topic, on average.${report.redacted ? "" : " Open one to see where."}`;
  const carrying = wordBars(topic.words, colour(topic.id), (word) => ({ topic: topic.id, word }));
  const keywords = wordBars(topic.keywords, colour(null), searchIn(topic));
  return h(
    "div",
    { class: "pair" },
    topic.words.length > 0 && section("Words that decide", hint, carrying),
    section("Keywords", "By counting alone (c-TF-IDF): frequent here and rare elsewhere.", keywords),
  );
}

/** @param {Topic} topic */
function neighbour(topic) {
  const other = topicOf(topic.nearest?.topic);
  if (!topic.nearest || !other) return null;
  const { words } = topic.nearest;
  const theirs = other.nearest?.topic === topic.id ? other.nearest.words : undefined;
  const column = (/** @type {string} */ title, /** @type {Topic} */ side, /** @type {Word[]} */ words) =>
    words.length > 0 &&
    h(
      "div",
      {},
      h("h4", {}, title),
      wordBars(words.slice(0, CONTRAST_WORDS), colour(side.id), searchIn(side)),
    );
  const sides = [
    column("Words that keep a text here", topic, words),
    column(theirs ? "Words that take it there" : "That topic's own words", other, theirs ?? other.words),
  ];
  const between = { view: "texts", topic: topic.id, versus: other.id };
  return section(
    "What sets it apart",
    ["The nearest topic is ", topicLink(other), `, with a similarity of ${topic.nearest.cosine.toFixed(2)}.`],
    h("div", { class: "pair" }, sides),
    !report.redacted && link(between, "onward", "Texts between the two"),
  );
}

/** @param {Topic} topic */
function stability({ stability }) {
  if (stability === null) return null;
  const meaning = stability < UNSTABLE ? "it comes back only in part" : "it mostly comes back";
  return h(
    "p",
    { class: "hint" },
    `Stability ${stability.toFixed(2)}: ${meaning} when half of the texts are clustered alone.`,
  );
}

/** @param {Topic} topic @returns {View} */
export function topicView(topic) {
  const { id, size, nearest } = topic;
  const typical = topic.examples.map((place) => report.texts[place]);
  const borderline = topic.borderline.map((place) => report.texts[place]);
  const facts = `Topic ${id} · ${counted(size, "text")} · ${percent(size, report.totals.texts)} of all`;
  /** @type {[string, string][]} */
  const edits = [
    ["Rename it", `rename ${id} "New name"`],
    ["Split it in two", `split ${id}`],
  ];
  if (nearest) edits.push(["Merge it with the nearest", `merge ${id} ${nearest.topic}`]);
  const content = [
    trail([{}, "All topics"]),
    h("h2", {}, topicName(topic)),
    h(
      "p",
      { class: "facts" },
      facts,
      !report.redacted && size > 0 && link({ view: "texts", topic: id }, "onward", "Read them"),
    ),
    stability(topic),
    size > 0 ? wordColumns(topic) : h("p", { class: "empty" }, "No text is in this topic."),
    typical.length > 0 &&
      section("Typical texts", "Open a text to see why it is here.", paged(typical, passage)),
    borderline.length > 0 &&
      section(
        "Borderline texts",
        "The closest calls in this topic.",
        paged(borderline, (text) =>
          passage(text, { remark: ["Runner-up: ", topicName(topicOf(text.rival))] }),
        ),
      ),
    neighbour(topic),
    !report.redacted && corrections("Correct this topic", edits),
  ];
  return { content, focus: topicFocus(id) };
}

/** @param {Topic} topic @param {Word} word @returns {View} */
export function wordView(topic, { word, score, sources }) {
  /** @type {Map<number, Word["sources"]>} */
  const byText = new Map();
  for (const use of sources) byText.set(use[0], [...(byText.get(use[0]) ?? []), use]);
  const found = [...byText].map(([place, uses]) => ({
    text: report.texts[place],
    uses,
    weight: total(uses.map(([, , weight]) => weight)),
  }));
  found.sort((a, b) => b.weight - a.weight);
  const list = paged(found, ({ text, uses, weight }) => {
    const words = wordsOf(text);
    return passage(text, {
      marks: uses.flatMap(([, at]) => words[at] ?? []),
      remark: `Adds ${signed(weight)}`,
    });
  });
  const where = `${counted(found.length, "distinct text")}${isSample ? " of the sample" : ""}`;
  const content = [
    trail([{}, "All topics"], [{ topic: topic.id }, topic.name]),
    h("h2", {}, "“", own(word), "”"),
    h("p", { class: "facts" }, `In ${where} here · adds ${signed(score, 3)} on average over the topic`),
    section("Texts that gave it its weight", "What the word adds for this topic against all others.", list),
  ];
  const lit = new Set(found.map(({ text }) => text));
  return { content, focus: { lit: (text) => lit.has(text), topics: [topic.id] } };
}
