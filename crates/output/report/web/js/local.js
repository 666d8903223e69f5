// Finding texts among those that the page holds.

/** @import { Found, Query, Text } from "../types.js" */
import { NO_TOPIC_ID, isKind, leadOf, marginOf, report } from "./data.js";
import { isWithin } from "./figures.js";
import { total } from "./format.js";
import { fold } from "./terms.js";

/** The folded texts, made at the first search. @type {string[] | undefined} */
let folded;
/** @type {Map<number, Text> | undefined} */
let byRow;

/** A text's rows in a query's bins and days, by those. @param {Text} text @param {Query} query */
export function cellsIn(text, { bins: wanted = [], days }) {
  const isOnDays = (/** @type {number | null} */ day) =>
    !days || (day !== null && day >= days[0] && day <= days[1]);
  const cells = text.bins ?? [[text.copies, text.row, [], null]];
  return cells.filter(([, , bins, day]) => isWithin(wanted, bins) && isOnDays(day));
}

/** A text's uses of a word of a topic. @param {Text} text @param {number | undefined} topic @param {number | undefined} word */
export function usesOf(text, topic, word) {
  const uses = [];
  for (const [usedTopic, usedWord, start, end, weight] of text.uses ?? []) {
    if (usedTopic === topic && usedWord === word) uses.push({ start, end, weight });
  }
  return uses;
}

function indexByRow() {
  /** @type {Map<number, Text>} */
  const texts = new Map();
  for (const text of report.texts) {
    for (const row of [text.row, ...(text.others ?? [])]) texts.set(row, text);
  }
  return texts;
}

/** @param {number[]} rows */
export async function localTexts(rows) {
  byRow ??= indexByRow();
  return rows.flatMap((row) => byRow?.get(row) ?? []);
}

/** @param {number} index A text's, in `report.texts`. @param {string[]} terms */
function hasTerms(index, terms) {
  if (!terms.length) return true;
  folded ??= report.texts.map((text) => fold(text.text));
  const foldedText = folded[index];
  return terms.every((term) => foldedText.includes(term));
}

/** The topics that a text mentions, in a tone if one is given. @param {Text} text @param {number | undefined} wantedTone */
function topicIdsIn({ topics }, wantedTone) {
  if (wantedTone !== undefined) return topics.filter(([, tone]) => tone === wantedTone).map(([id]) => id);
  return topics.length ? topics.map(([id]) => id) : [NO_TOPIC_ID];
}

/** Whether a text has the topics that a query asks for. @param {Text} text @param {number[]} ids Its topics in the query's tone. @param {Query} query */
function hasTopics(text, ids, { topic, also, versus }) {
  const hasTopic = topic === undefined ? ids.length > 0 : ids.includes(topic);
  const isBetween = versus === undefined || (text.topics[0]?.[0] === topic && leadOf(text)?.rival === versus);
  const hasBoth = also === undefined || text.topics.some(([id]) => id === also);
  return hasTopic && isBetween && hasBoth;
}

/** @param {Text} text */
const idsOfStatements = (text) => new Set(text.statements?.map(([id]) => id));

/** Texts are listed from the highest rank down. @param {Text} text @param {number} rows @param {Query} query */
function rankOf(text, rows, { topic, word, versus, only }) {
  if (word !== undefined) return total(usesOf(text, topic, word).map(({ weight }) => weight));
  if (versus !== undefined || only === "close") return -marginOf(leadOf(text));
  return rows;
}

/** @param {Query} query @returns {Promise<Found>} */
export async function findLocally(query) {
  const { terms = [], topic, statement, word, tone, only, offset = 0, limit = 0 } = query;
  // A menu's counts leave that menu's own choice aside: those of topics ignore `topic`, and those of kinds `only`.
  /** @type {Record<number, number>} */
  const topics = {};
  /** @type {Record<string, number>} */
  const kinds = {};
  const hits = [];
  for (const [index, text] of report.texts.entries()) {
    const rows = total(cellsIn(text, query).map(([rows]) => rows));
    const makesStatement = statement === undefined || idsOfStatements(text).has(statement);
    if (!rows || !makesStatement || !hasTerms(index, terms)) continue;
    const ids = topicIdsIn(text, tone);
    const isOfKind = !only || isKind(text, only);
    if (isOfKind) {
      for (const id of ids) topics[id] = (topics[id] ?? 0) + rows;
    }
    if (!hasTopics(text, ids, query)) continue;
    for (const kind of ["", ...(text.kinds ?? [])]) kinds[kind] = (kinds[kind] ?? 0) + rows;
    const hasWord = word === undefined || usesOf(text, topic, word).length > 0;
    if (isOfKind && hasWord) hits.push({ text, rows, rank: rankOf(text, rows, query) });
  }
  hits.sort((a, b) => b.rank - a.rank);
  /** @type {Record<number, number>} */
  const statements = {};
  for (const { text, rows } of hits) {
    for (const id of idsOfStatements(text)) statements[id] = (statements[id] ?? 0) + rows;
  }
  return {
    texts: hits.slice(offset, offset + limit).map(({ text }) => text),
    distinct: hits.length,
    rows: total(hits.map(({ rows }) => rows)),
    topics,
    kinds,
    statements,
    good: [],
    lit: hits.map(({ text }) => text.row),
  };
}
