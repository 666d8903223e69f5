// What the figures count under the filters in force, in words and in bins.

/** @import { Breakdown } from "../types.js" */
import { TONES, binName, hasSeveralTopics, isStacked, noun, report } from "./data.js";
import { filters } from "./route.js";

/** For each tone: what texts do to a topic, the heading of their count, and what a text has on any topic. */
const TONE_WORDS = [
  { verb: "praise", heading: "Praised by", withAny: "with praise" },
  { verb: "complain about", heading: "Complained of by", withAny: "with a complaint" },
  { verb: "are neutral on", heading: "Neutral in", withAny: "with a neutral mention" },
];

/** The words for the tone that is filtered to, if one is. */
export function toneWords() {
  const { tone } = filters();
  return tone === undefined ? undefined : TONE_WORDS[tone];
}

/** Those whom a topic's count is of, as in “texts that mention the topic”. */
export function thoseOnTopic() {
  const verb = toneWords()?.verb ?? (hasSeveralTopics() ? "mention" : "are in");
  return `${noun().many} that ${verb} the topic`;
}

/** The heading of the topics' counts. */
export function countedAs() {
  const plain = report.clauses && !isStacked() ? "Mentioned by" : noun().heading;
  return toneWords()?.heading ?? plain;
}

/** The same in a file. */
export const countedInFile = () => (toneWords() ? thoseOnTopic() : noun().many);

/** Each filter in force, as in “branch: Airport”. */
export function filtersInWords() {
  const { bins, tone } = filters();
  const words = bins.map(([column, first, last]) => {
    const breakdown = report.breakdowns[column];
    const ends = [...new Set([first, last])].map((bin) => binName(breakdown, bin));
    return `${breakdown.column}: ${ends.join(" to ")}`;
  });
  return tone === undefined ? words : [...words, `tone: ${TONES[tone].many}`];
}

/** The bins of a column that the filters leave. @param {Breakdown} breakdown */
export function shownBins(breakdown) {
  const column = report.breakdowns.indexOf(breakdown);
  const [, first, last] = filters().bins.find(([filtered]) => filtered === column) ?? [column, 0, Infinity];
  return [...breakdown.names.keys()].filter((bin) => bin >= first && bin <= last);
}

/** Costs set those who complain against those who do not, so a filter must pick by neither tone nor result. */
export function costsApply() {
  const { bins, tone } = filters();
  return tone === undefined && !bins.some(([column]) => report.breakdowns[column].by_result);
}
