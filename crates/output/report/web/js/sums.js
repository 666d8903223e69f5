// The parts of a margin or a tone: as shades on the words, and as a table that adds up.

/** @import { Child, Mention, Parts, Span, Text } from "../types.js" */
import { wordsOf } from "./data.js";
import { h } from "./dom.js";
import { counted, largest, signed, total } from "./format.js";
import { marked } from "./passage.js";
import { saved } from "./save.js";
import { bar, direction, own } from "./widgets.js";

const LISTED_WORDS = 8;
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
  const words = wordsOf(mention);
  const most = largest(words.map(({ at }) => Math.abs(parts[0][at])));
  const pieces = marked(
    [...text.text],
    most || text.ignored ? words : [],
    (piece, word) => {
      if (isIgnored(text, word))
        return h("span", { class: "scored ignored", title: "0: kept from the model" }, piece);
      const score = parts[0][word.at];
      const strength = Math.abs(score) / most || 0;
      return h(
        "span",
        {
          class: `scored ${strength < 0.05 ? "" : side(score)}`,
          "--strength": strength,
          title: amount(parts, score),
        },
        piece,
      );
    },
    start,
    end,
  );
  const long = end - start > SHORT_TEXT;
  return h(
    "blockquote",
    { class: long ? "shaded long" : "shaded", dir: direction(text.text), tabindex: long && 0 },
    pieces,
    Boolean(mention.later) && "…",
  );
}

/** Each different word with its uses and their summed part, strongest first. @param {Text} text @param {Mention} mention @param {Parts} parts */
function differentWords(text, mention, [scores]) {
  /** @type {[Map<string, { word: string, uses: number, score: number }>, string[]]} */
  const [different, chars] = [new Map(), [...text.text]];
  for (const { start, end, at } of wordsOf(mention).filter((word) => !isIgnored(text, word))) {
    const word = chars.slice(start, end).join("");
    const sofar = different.get(word.toLowerCase()) ?? { word, uses: 0, score: 0 };
    different.set(word.toLowerCase(), { ...sofar, uses: sofar.uses + 1, score: sofar.score + scores[at] });
  }
  return [...different.values()].sort((a, b) => Math.abs(b.score) - Math.abs(a.score));
}

/** The parts, and what they add up to. @param {Text} text @param {Mention} mention @param {Parts} parts @param {"Margin" | "Tone"} name @returns {Child} */
export function sum(text, mention, parts, name) {
  const ranked = differentWords(text, mention, parts);
  const others = ranked.splice(ranked.length > LISTED_WORDS + 1 ? LISTED_WORDS : ranked.length);
  const [later, rest, around] = parts[0].slice(mention.spans.length / 2);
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

  const [left, right] = [-1, 1].map((sign) => largest(lines.map(({ score }) => sign * score)));
  const rows = lines.map(({ word, uses, score }) =>
    h(
      "tr",
      { class: !uses && "lesser" },
      h("th", { scope: "row" }, own(word), (uses ?? 0) > 1 && h("span", { class: "tally" }, `×${uses}`)),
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
    h("td", {}, amount(parts, parts[1] ?? 0)),
  );
  const table = h("div", {}, h("table", { class: "sum" }, h("tbody", {}, rows), h("tfoot", {}, foot)));
  const figures = () => [
    ["part", "score"],
    ...[...lines, { word: name, score: parts[1] ?? 0 }].map(({ word, score }) => [
      word,
      score / 10 ** parts[2],
    ]),
  ];
  return saved(
    `How the ${name.toLowerCase()} adds up`,
    "These are the exact parts, not an estimate.",
    table,
    figures,
  );
}
