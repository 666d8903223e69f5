// The parts of a margin or a tone: as shades on the words, and as a table that adds up.

/** @import { Child, Mention, Parts, Span, Text } from "../types.js" */
import { spanOf, topicOf, wordsOf } from "./data.js";
import { h } from "./dom.js";
import { counted, largest, signed, total } from "./format.js";
import { marked } from "./clause.js";
import { saved } from "./save.js";
import { bar, direction, isolated } from "./widgets.js";

const LISTED_WORDS = 8;
/** A word whose part is less than this share of the strongest gets no shade. */
const FAINTEST = 0.05;
/** A longer text is set in smaller type, in a box that scrolls. */
export const SHORT_TEXT = 400;

/** @param {number} score */
export const side = (score) => (score < 0 ? "against" : "for");

/** A whole number of a sum's last decimal, for reading. @param {Parts} parts @param {number} units */
const amount = ([, , decimals], units) => signed(units / 10 ** decimals, decimals);

/** @param {Text} text @param {Span} word */
const isIgnored = (text, { start }) => text.ignored?.some(([from, to]) => start >= from && start < to);

/** Some of a text, with each word shaded by its part. @param {Text} text @param {Mention} mention @param {Parts} parts @param {Span} span */
export function shaded(text, mention, parts, { start, end }) {
  const [scores] = parts;
  const words = wordsOf(mention);
  const most = largest(words.map(({ index }) => Math.abs(scores[index])));
  const shade = (/** @type {string} */ written, /** @type {Span & { index: number }} */ word) => {
    if (isIgnored(text, word)) {
      return h("span", { class: "scored ignored", title: "0: kept from the model" }, written);
    }
    const score = scores[word.index];
    const strength = Math.abs(score) / most || 0;
    const kind = strength < FAINTEST ? "" : side(score);
    return h(
      "span",
      { class: `scored ${kind}`, "--strength": strength, title: amount(parts, score) },
      written,
    );
  };
  const content = marked([...text.text], most || text.ignored ? words : [], shade, start, end);
  const long = end - start > SHORT_TEXT;
  return h(
    "blockquote",
    { class: long ? "shaded long" : "shaded", dir: direction(text.text), tabindex: long && 0 },
    content,
    Boolean(mention.later) && "…",
  );
}

/** Each different word with its uses and their summed part, strongest first. @param {Text} text @param {Mention} mention @param {Parts} parts */
function differentWords(text, mention, [scores]) {
  /** @type {Map<string, { word: string, uses: number, score: number }>} */
  const different = new Map();
  const chars = [...text.text];
  for (const span of wordsOf(mention)) {
    if (isIgnored(text, span)) continue;
    const word = chars.slice(span.start, span.end).join("");
    const entry = different.get(word.toLowerCase()) ?? { word, uses: 0, score: 0 };
    entry.uses += 1;
    entry.score += scores[span.index];
    different.set(word.toLowerCase(), entry);
  }
  return [...different.values()].sort((a, b) => Math.abs(b.score) - Math.abs(a.score));
}

/** The lines of a sum: the strongest words, and then everything else. @param {Text} text @param {Mention} mention @param {Parts} parts */
function sumLines(text, mention, parts) {
  const ranked = differentWords(text, mention, parts);
  // A single further word is listed, since it takes no more room than “1 other word”.
  const others = ranked.length > LISTED_WORDS + 1 ? ranked.splice(LISTED_WORDS) : [];
  const [scores] = parts;
  // After the words' scores come those of the words beyond a cut, of the rest, of the text around the clause, and of the question.
  const [later, rest, around, question] = scores.slice(mention.spans.length / 2);
  const otherWords = total(others.map(({ uses }) => uses)) + (mention.later ?? 0);
  /** @type {{ word: string, uses?: number, score: number }[]} */
  const lines = ranked.sort((a, b) => b.score - a.score);
  if (otherWords)
    lines.push({
      word: counted(otherWords, "other word"),
      score: total(others.map(({ score }) => score)) + later,
    });
  lines.push({ word: "Punctuation and the rest", score: rest });
  if (around) lines.push({ word: "The text around it", score: around });
  if (question)
    lines.push({
      word: `The question, which asks for ${question > 0 ? "praise" : "complaints"}`,
      score: question,
    });
  return lines;
}

/** The parts, and what they add up to. @param {Text} text @param {Mention} mention @param {Parts} parts @param {"Margin" | "Lead" | "Tone"} name @returns {Child} */
export function sum(text, mention, parts, name) {
  const [, whole, decimals] = parts;
  const lines = sumLines(text, mention, parts);
  const left = largest(lines.map(({ score }) => -score));
  const right = largest(lines.map(({ score }) => score));
  const rows = lines.map(({ word, uses, score }) =>
    h(
      "tr",
      { class: !uses && "lesser" },
      h("th", { scope: "row" }, isolated(word), (uses ?? 0) > 1 && h("span", { class: "tally" }, `×${uses}`)),
      h(
        "td",
        { class: `axis ${side(score)}`, "--zero": left / (left + right) || 0 },
        bar(Math.abs(score) / (left + right)),
      ),
      h("td", {}, amount(parts, score)),
    ),
  );
  const foot = h(
    "tr",
    {},
    h("th", { colspan: 2, scope: "row" }, name),
    h("td", {}, amount(parts, whole ?? 0)),
  );
  const table = h("div", {}, h("table", { class: "sum" }, h("tbody", {}, rows), h("tfoot", {}, foot)));
  const { start, end } = spanOf(mention);
  const words = [...text.text].slice(start, end);
  const figures = () => [
    ["part", "score"],
    ...[...lines, { word: name, score: whole ?? 0 }].map(({ word, score }) => [word, score / 10 ** decimals]),
  ];
  return saved(
    `How the ${name.toLowerCase()} adds up`,
    "These are the exact parts, not an estimate.",
    table,
    figures,
    {
      title: `How the ${name.toLowerCase()} of a mention of ${topicOf(mention.topic ?? mention.nearest)?.name} adds up`,
      key: `Each bar is what a word adds to the ${name.toLowerCase()}, or takes from it.`,
      base: `Text: “${words.slice(0, SHORT_TEXT).join("")}${words.length > SHORT_TEXT ? "…" : ""}”`,
    },
  );
}
