// One text: why it is in its topic, word by word.

/** @import { Child, Text, Topic, View } from "../types.js" */
import { binName, marginOf, report, topicOf, wordsOf } from "./data.js";
import { h } from "./dom.js";
import { counted, largest, number, signed, total } from "./format.js";
import { colour } from "./layout.js";
import { badges, marked } from "./passage.js";
import { bar, corrections, own, section, topicLink, trail } from "./widgets.js";

const LISTED_WORDS = 8;
const LISTED_BINS = 4;
/** A longer text is set in smaller type, in a box that scrolls. */
const SHORT_TEXT = 400;

/** @param {number} score */
const side = (score) => (score < 0 ? "against" : "for");

/** A whole number of the text's last decimal, for reading. @param {Text} text @param {number} units */
const amount = (text, units) => signed(units / 10 ** text.decimals, text.decimals);

/** @param {Text} text @param {Topic | undefined} topic @param {Topic | undefined} rival @returns {Child} */
function verdict(text, topic, rival) {
  if (!topic) return "It lies in no dense group, and the run found no topics.";
  const margin = h("strong", {}, Math.abs(marginOf(text)).toFixed(text.decimals));
  const wins = ["It beats the runner-up, ", topicLink(rival), ", by a margin of ", margin, ". "];
  const loses = ["Its words would choose ", topicLink(rival), " instead, by a margin of ", margin, ". "];
  return [
    text.moved && "The user moved it here. ",
    text.topic === null && ["It lies in no dense group. The nearest topic is ", topicLink(topic), ". "],
    !rival
      ? "There is no other topic to compare it with. "
      : text.disputed || marginOf(text) < 0
        ? loses
        : wins,
    text.unreadable
      ? "The model cannot read its language or words, so the topic is a guess."
      : text.outlier && text.topic !== null && "It fits no topic well, and this one is only the nearest.",
  ];
}

/** The text with each word shaded by its score. @param {Text} text @param {string[]} chars */
function shaded(text, chars) {
  const most = largest(text.scores.map(Math.abs));
  const pieces = marked(chars, most ? wordsOf(text) : [], (piece, { score }) => {
    const strength = Math.abs(score) / most;
    const kind = strength < 0.05 ? "" : side(score);
    return h("span", { class: `scored ${kind}`, "--strength": strength, title: amount(text, score) }, piece);
  });
  const long = chars.length > SHORT_TEXT;
  const props = { class: long ? "shaded long" : "shaded", dir: "auto", tabindex: long && 0 };
  return [
    h("blockquote", props, pieces, text.cut && "…"),
    text.cut &&
      h("p", { class: "hint" }, `Only its start is shown; documents.jsonl has all of row ${text.row}.`),
  ];
}

/** @param {Topic} topic @param {Topic} rival */
function legend(topic, rival) {
  const key = (/** @type {number} */ sign, /** @type {Topic} */ towards) =>
    h(
      "span",
      {},
      h("span", { class: `scored ${side(sign)}`, "--strength": 0.7 }, "speaks for"),
      " ",
      own(towards.name),
    );
  return h("p", { class: "legend" }, key(1, topic), key(-1, rival));
}

/** Each different word of a text with its uses and their summed score, strongest first. @param {Text} text @param {string[]} chars */
function differentWords(text, chars) {
  /** @type {Map<string, { word: string, uses: number, score: number }>} */
  const different = new Map();
  for (const { start, end, score } of wordsOf(text)) {
    const word = chars.slice(start, end).join("");
    const sofar = different.get(word.toLowerCase()) ?? { word, uses: 0, score: 0 };
    different.set(word.toLowerCase(), { ...sofar, uses: sofar.uses + 1, score: sofar.score + score });
  }
  return [...different.values()].sort((a, b) => Math.abs(b.score) - Math.abs(a.score));
}

/** The parts, and the margin that they add up to. @param {Text} text @param {string[]} chars */
function sum(text, chars) {
  const ranked = differentWords(text, chars);
  const others = ranked.splice(ranked.length > LISTED_WORDS + 1 ? LISTED_WORDS : ranked.length);
  const [laterWords, laterScore] = text.cut ?? [0, 0];
  const otherWords = total(others.map(({ uses }) => uses)) + laterWords;
  /** @type {{ name: Child, score: number, lesser?: true }[]} */
  const parts = ranked
    .sort((a, b) => b.score - a.score)
    .map(({ word, uses, score }) => ({
      name: [own(word), uses > 1 && h("span", { class: "tally" }, `×${uses}`)],
      score,
    }));
  const otherScore = total(others.map(({ score }) => score)) + laterScore;
  if (otherWords) parts.push({ name: counted(otherWords, "other word"), score: otherScore, lesser: true });
  parts.push({ name: "Punctuation and the rest", score: text.rest, lesser: true });

  const [left, right] = [-1, 1].map((sign) => largest(parts.map(({ score }) => sign * score)));
  const rows = parts.map(({ name, score, lesser }) => {
    const axis = { class: `axis ${side(score)}`, "--zero": left / (left + right) || 0 };
    return h(
      "tr",
      { class: lesser && "lesser" },
      h("th", { scope: "row" }, name),
      h("td", axis, bar(Math.abs(score) / (left + right))),
      h("td", {}, amount(text, score)),
    );
  });
  const foot = h("tr", {}, h("th", { colspan: 2 }, "Margin"), h("td", {}, amount(text, text.margin ?? 0)));
  const table = h("table", { class: "sum" }, h("tbody", {}, rows), h("tfoot", {}, foot));
  return section("How it adds up", "These are the exact parts of the decision, not an estimate.", table);
}

/** @param {Text} text @param {string[]} chars */
function subjects(text, chars) {
  const runs = (text.sentences ?? []).map(([start, end, topic]) => {
    const words = chars.slice(start, end).join("") + (end > chars.length ? "…" : "");
    return h("li", { "--colour": colour(topic) }, topicLink(topicOf(topic)), h("p", { dir: "auto" }, words));
  });
  const hint = `Where each sentence${text.cut ? " of the part shown" : ""} would go if it stood alone.`;
  return runs.length > 0 && section("It covers several subjects", hint, h("ol", { class: "subjects" }, runs));
}

/** The text's date, group and label. @param {Text} text */
function cells(text) {
  return report.breakdowns.map((breakdown, at) => {
    const names = (text.bins ?? [])
      .filter(([column]) => column === at)
      .map(([, bin]) => binName(breakdown, bin));
    const listed = names.slice(0, LISTED_BINS).join(", ") + (names.length > LISTED_BINS ? ", …" : "");
    const week = breakdown.role === "date" && breakdown.unit === "week" ? "week of " : "";
    return [" · ", own(breakdown.column), `: ${week}`, own(listed)];
  });
}

/** @param {Text} text @returns {View} */
export function textView(text) {
  const [chars, topic, rival] = [[...text.text], topicOf(text.topic ?? text.nearest), topicOf(text.rival)];
  const scored = topic && rival && text.scores.length > 0;
  const copies = text.copies > 1 && ` · ${number(text.copies)} copies`;
  const content = [
    topic && text.topic !== null
      ? trail([{}, "All topics"], [{ topic: topic.id }, topic.name])
      : trail([{}, "All topics"]),
    h(
      "h2",
      {},
      text.topic === null ? "Why this text has no topic" : ["Why this text is in ", topicLink(topic)],
    ),
    h(
      "p",
      { class: "facts" },
      h("span", {}, `Row ${text.row}`, copies, cells(text)),
      h("span", { class: "meta" }, badges(text)),
    ),
    shaded(text, chars),
    scored && legend(topic, rival),
    h("p", { class: "verdict" }, verdict(text, topic, rival)),
    scored ? sum(text, chars) : rival && h("p", { class: "hint" }, "There are no word scores for this text."),
    subjects(text, chars),
    rival && corrections("Correct this text", [["Move it to the runner-up", `move ${text.row} ${rival.id}`]]),
  ];
  const topics = [text.topic, text.nearest, text.rival];
  return { content, focus: { lit: (other) => topics.includes(other.topic), ringed: text, topics } };
}
