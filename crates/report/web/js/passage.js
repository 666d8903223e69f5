// Showing a text: marked up piece by piece, and as an entry of a list.

/** @import { Child, Text } from "../types.js" */
/** @typedef {{ start: number, end: number }} Span */
import { KINDS, topicOf } from "./data.js";
import { h } from "./dom.js";
import { number } from "./format.js";
import { link, topicName } from "./widgets.js";

const EXCERPT = 240;
/** Characters shown before a mark that lies deep in a text. */
const LEAD = 50;

/**
 * The characters, with each span passed through `wrap`. The spans are in order and do not overlap.
 * @template {Span} S
 * @param {string[]} chars @param {S[]} spans @param {(piece: string, span: S) => Child} wrap
 */
export function marked(chars, spans, wrap, from = 0, to = chars.length) {
  let at = from;
  const upTo = (/** @type {number} */ end) => chars.slice(at, (at = Math.min(end, to))).join("");
  const inside = spans.filter((span) => span.start >= from && span.start < to);
  return [inside.map((span) => [upTo(span.start), wrap(upTo(span.end), span)]), upTo(to)];
}

/** A few lines of a text, around its first mark. @param {Text} text @param {Span[]} marks */
export function excerpt(text, marks = []) {
  const chars = [...text.text];
  let from = chars.length > EXCERPT && marks[0]?.start > 2 * LEAD ? marks[0].start - LEAD : 0;
  if (from) from += chars.slice(from, from + LEAD).indexOf(" ") + 1;
  const start = from || text.text.length - text.text.trimStart().length;
  const pieces = marked(chars, marks, (piece) => h("mark", {}, piece), start, start + EXCERPT);
  const goesOn = start + EXCERPT < chars.length || text.cut;
  return h("span", { class: "excerpt", dir: "auto" }, from > 0 && "…", pieces, goesOn && "…");
}

/** @param {Text} text */
export function badges(text) {
  return KINDS.filter((kind) => kind.test(text)).map((kind) => h("span", { class: "badge" }, kind.one));
}

/**
 * A text in a list, which opens its explanation.
 * @param {Text} text @param {{ marks?: Span[], named?: boolean, remark?: Child }} extras
 */
export function passage(text, { marks, named, remark } = {}) {
  const details = [
    named && topicName(topicOf(text.topic)),
    remark && h("span", {}, remark),
    text.copies > 1 && h("span", {}, `${number(text.copies)} copies`),
    badges(text),
  ];
  return link({ row: text.row }, "passage", excerpt(text, marks), h("span", { class: "meta" }, details));
}
