// The report's data, and the ways into it.

/** @import { Breakdown, Mention, Report, Text, Topic } from "../types.js" */
import { period, total } from "./format.js";

/** @type {Report} */
export let report;
/** The most mentioned first, and the general ones last. @type {Topic[]} */
export let bySize;
/** @type {Map<number | null | undefined, Topic>} */
let topicsById;

/** Subjects are listed first, then the topics that tell the story, and the general ones last. @param {Topic} topic */
export const tierOf = ({ general, story }) => (general ? 2 : Number(story));

/** @param {Report} data */
export function load(data) {
  report = data;
  bySize = data.topics.toSorted((a, b) => tierOf(a) - tierOf(b) || b.mentioned - a.mentioned);
  topicsById = new Map(data.topics.map((topic) => [topic.id, topic]));
}

/** @param {number | null | undefined} id */
export const topicOf = (id) => topicsById.get(id);

/** @param {Topic} topic */
export const themeOf = (topic) => report.themes.find(({ topics }) => topics.includes(topic.id));

/** Whether any respondent wrote several texts. If none did, a count of respondents is one of texts too. */
export const isStacked = () => report.totals.respondents < report.totals.texts;

/** What the figures count: one of them, many, and many in a heading. */
export const noun = () =>
  isStacked()
    ? { one: "respondent", many: "respondents", heading: "Respondents" }
    : { one: "text", many: "texts", heading: "Texts" };

/** Whether a topic has a rule of its own, and so no rival. @param {number | null | undefined} id */
export const isCode = (id) => report.coding.codes.some((code) => code === id);

/** Whether a text can have several topics, each in a mention of its own. */
export const hasParts = () => report.clauses || report.coding.codes.length > 0;

/** Whether one of those that the figures count can have several topics. */
export const hasSeveralTopics = () => hasParts() || isStacked();

export const NOT_CODED = "Not coded";

/** What the texts without a topic are listed as. Outliers among them do not count as not coded. */
export const noTopicName = () => (report.coding.has_noise ? "No topic" : NOT_CODED);

/** Whether a respondent can be in several of a column's bins, as in those of the answer boxes. @param {Breakdown} breakdown */
export const hasOverlappingBins = ({ sizes }) => total(sizes) > report.totals.respondents;

export const hasTone = () => report.topics.some((topic) => topic.tone);

/** The main topic's clearest mention. @param {Text} text @returns {Mention | undefined} */
export const leadOf = (text) => text.mentions[text.lead ?? 0];

/** @param {Mention | undefined} mention */
export function marginOf(mention) {
  if (!mention) return Infinity;
  const [, margin, decimals] = mention.parts;
  return margin === null ? Infinity : margin / 10 ** decimals;
}

/** @param {Text} text @param {string} kind */
export const isKind = (text, kind) => text.kinds?.includes(kind) ?? false;

/** In a search, this stands for the topic of the texts that have none. */
export const NO_TOPIC_ID = -1;

/** The tones, as the data has them: their places in `TONES`. */
export const PRAISE = 0;
export const COMPLAINT = 1;
export const NEUTRAL = 2;

/** Each tone's name in an address, for one mention, and for many. */
export const TONES = [
  { key: "positive", one: "Praise", many: "Praise" },
  { key: "negative", one: "Complaint", many: "Complaints" },
  { key: "neutral", one: "Neutral", many: "Neutral" },
];

/** The kinds of text that deserve a look. */
export const KINDS = [
  { key: "outliers", one: "Outlier", many: "Outliers", meaning: "Outliers fit no topic well." },
  {
    key: "close",
    one: "Close call",
    many: "Close calls",
    meaning:
      "A close call is only just ahead of its runner-up, or over its code's line. The closest come first.",
  },
  {
    key: "mixed",
    one: "Several subjects",
    many: "Several subjects",
    meaning: "These texts have sentences that belong to different topics.",
  },
  {
    key: "moved",
    one: "Corrected by the user",
    many: "Corrected",
    meaning: "The user corrected these texts' topics or tones.",
  },
  {
    key: "coded",
    one: "Coded by the user",
    many: "Coded",
    meaning: "The user gave these texts their topics.",
  },
  {
    key: "model",
    one: "Model-labelled",
    many: "Model-labelled",
    meaning: "A language model gave these texts their topics. They teach the rules, and check nothing.",
  },
  {
    key: "unreadable",
    one: "Unreadable",
    many: "Unreadable",
    meaning: "The model cannot read the language or words of these texts, so their topics are guesses.",
  },
];

/**
 * A mention's words, with their places in Unicode scalar values. The data has two numbers for each word: the gap
 * since the last word, and its length.
 * @param {Mention} mention
 */
export function wordsOf({ spans }) {
  const words = [];
  let end = 0;
  for (let index = 0; index < spans.length / 2; index++) {
    const start = end + spans[2 * index];
    end = start + spans[2 * index + 1];
    words.push({ start, end, index });
  }
  return words;
}

/** From a mention's first word to its last. @param {Mention} mention */
export function spanOf(mention) {
  const words = wordsOf(mention);
  return { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
}

/** @param {Breakdown} breakdown @param {number} bin */
export function binName(breakdown, bin) {
  return breakdown.role === "date" ? period(breakdown.names[bin]) : breakdown.names[bin];
}
