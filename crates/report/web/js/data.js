// The report's data, and the ways into it.

/** @import { Breakdown, Report, Text, Topic } from "../types.js" */
import { byId } from "./dom.js";
import { period, total } from "./format.js";

/** A margin below this is a confidence below 0.7. */
const CLOSE_MARGIN = Math.log(0.7 / 0.3);

/** @type {Report} */
export const report = JSON.parse(byId("data").textContent ?? "");
export const bySize = report.topics.toSorted((a, b) => b.size - a.size);
export const noiseSize = report.totals.texts - total(bySize.map((topic) => topic.size));
export const isSample = report.texts.length < report.totals.distinct;

/** @type {Map<number | null | undefined, Topic>} */
const topicsById = new Map(report.topics.map((topic) => [topic.id, topic]));

/** @param {number | null | undefined} id */
export const topicOf = (id) => topicsById.get(id);

/** @param {Text} text */
export const marginOf = (text) => (text.margin === null ? Infinity : text.margin / 10 ** text.decimals);

/**
 * The kinds of text that deserve a look.
 * @type {{ key: string, one: string, many: string, meaning: string, test: (text: Text) => unknown }[]}
 */
export const KINDS = [
  {
    key: "outliers",
    one: "Outlier",
    many: "Outliers",
    meaning: "Outliers fit no topic well.",
    test: (text) => text.outlier,
  },
  {
    key: "close",
    one: "Close call",
    many: "Close calls",
    meaning: "A close call could almost as well be in its runner-up topic. The closest come first.",
    test: (text) => text.topic !== null && !text.moved && marginOf(text) < CLOSE_MARGIN,
  },
  {
    key: "mixed",
    one: "Several subjects",
    many: "Several subjects",
    meaning: "These texts have sentences that belong to different topics.",
    test: (text) => text.sentences,
  },
  {
    key: "moved",
    one: "Moved by the user",
    many: "Moved",
    meaning: "The user put these texts in their topics.",
    test: (text) => text.moved,
  },
  {
    key: "unreadable",
    one: "Unreadable",
    many: "Unreadable",
    meaning: "The model cannot read the language or words of these texts, so their topics are guesses.",
    test: (text) => text.unreadable,
  },
];

/** A text's words, with their places in Unicode scalar values. @param {Text} text */
export function wordsOf(text) {
  let end = 0;
  return text.scores.map((score, at) => {
    const start = end + text.spans[2 * at];
    end = start + text.spans[2 * at + 1];
    return { start, end, score };
  });
}

/** @param {Breakdown} breakdown @param {number} bin */
export function binName(breakdown, bin) {
  return breakdown.role === "date" ? period(breakdown.names[bin]) : breakdown.names[bin];
}

/** The counts of each topic, largest topic first, then those of the texts with no topic. @param {Breakdown} breakdown */
export function seriesOf(breakdown) {
  return [...bySize, ...(noiseSize > 0 ? [undefined] : [])].map((topic) => {
    const place = topic ? report.topics.indexOf(topic) : report.topics.length;
    return { topic, counts: breakdown.counts.map((counts) => counts[place]) };
  });
}

/** The link to the texts of one bin and topic. @param {Breakdown} breakdown @param {number} bin @param {string | number | undefined} topic */
export function binLink(breakdown, bin, topic) {
  return report.redacted
    ? undefined
    : { view: "texts", topic, column: report.breakdowns.indexOf(breakdown), bin };
}
