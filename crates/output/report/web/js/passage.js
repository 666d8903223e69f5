// Showing a text: marked up piece by piece, and as an entry of a list.

/** @import { Child, Span, Text } from "../types.js" */
import { KINDS, TONES, isKind, report, spanOf, topicOf } from "./data.js";
import { h } from "./dom.js";
import { number } from "./format.js";
import { host } from "./host.js";
import { direction, link, topicName } from "./widgets.js";

const EXCERPT = 240;
/** Characters shown before a mark that lies deep in a text. */
const LEAD = 50;
const NAMED_TOPICS = 4;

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
  return h("span", { class: "excerpt", dir: direction(text.text) }, from > 0 && "…", pieces, goesOn && "…");
}

/** Where a text's clauses mention a topic, in a tone if one is given. @param {Text} text @param {number | undefined} topic @param {number} [tone] */
export function clausesOn(text, topic, tone) {
  const own = text.mentions.filter((mention) => report.clauses && mention.topic === topic);
  const toned = own.filter((mention) => mention.tone?.[0] === tone);
  return (toned.length ? toned : own).map(spanOf).filter(({ end }) => end > 0);
}

/** @param {Text} text */
export function badges(text) {
  return KINDS.filter(({ key }) => isKind(text, key)).map((kind) => h("span", { class: "badge" }, kind.one));
}

/** A text's topics, each with its tone there. @param {Text} text */
export function topicsOf({ topics }) {
  const sign = (/** @type {number} */ tone) =>
    tone < 2 && h("span", { class: `sign ${TONES[tone].key}`, title: TONES[tone].one }, "+−"[tone]);
  const named = topics
    .slice(0, NAMED_TOPICS)
    .map(([id, tone]) => h("span", {}, topicName(topicOf(id)), sign(tone ?? 2)));
  return [
    topics.length ? named : topicName(undefined),
    topics.length > NAMED_TOPICS && h("span", {}, `and ${topics.length - NAMED_TOPICS} more`),
  ];
}

/**
 * A text in a list, which opens its explanation.
 * @param {Text} text @param {{ marks?: Span[], named?: boolean, remark?: Child }} extras
 */
export function passage(text, { marks, named, remark } = {}) {
  const details = [
    remark && h("span", {}, remark),
    named && topicsOf(text),
    text.copies > 1 && h("span", {}, `${number(text.copies)} copies`),
    badges(text),
  ];
  const to = { row: text.row, at: report.clauses ? marks?.[0]?.start : undefined };
  return [
    link(to, "passage", excerpt(text, marks), h("span", { class: "meta" }, details)),
    host.textTools(text),
  ];
}
