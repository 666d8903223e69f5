// Finding texts among those that the page holds.

/** @import { Among, Found, Query, Text } from "../types.js" */
import { isKind, leadOf, marginOf, report } from "./data.js";
import { isWithin } from "./figures.js";
import { total } from "./format.js";
import { fold } from "./terms.js";

/** The folded texts, made at the first search. @type {string[] | undefined} */
let folded;
/** @type {Map<number, Text> | undefined} */
let byRow;

/** How many of a text's rows are in some bins. @param {Text} text @param {Among[]} wanted */
export function rowsIn(text, wanted) {
  return wanted.length
    ? total((text.bins ?? []).map(([rows, ...bins]) => (isWithin(wanted, bins) ? rows : 0)))
    : text.copies;
}

/** A text's uses of a word of a topic. @param {Text} text @param {number | undefined} topic @param {number | undefined} word */
export const usesOf = (text, topic, word) =>
  (text.uses ?? []).filter((use) => use[0] === topic && use[1] === word);

/** @param {number[]} rows */
export async function localTexts(rows) {
  byRow ??= new Map(
    report.texts.flatMap((text) => [text.row, ...(text.others ?? [])].map((row) => [row, text])),
  );
  return rows.flatMap((row) => byRow?.get(row) ?? []);
}

/** @param {Query} query @returns {Promise<Found>} */
export async function findLocally({
  terms = [],
  topic,
  also,
  versus,
  word,
  tone,
  only,
  bins = [],
  offset = 0,
  limit = 0,
}) {
  if (terms.length) folded ??= report.texts.map((text) => fold(text.text));
  /** @type {[Record<number, number>, Record<string, number>, { text: Text, rows: number, rank: number }[]]} */
  const [topics, kinds, hits] = [{}, {}, []];
  report.texts.forEach((text, at) => {
    const rows = rowsIn(text, bins);
    if (!rows || !terms.every((term) => folded?.[at].includes(term))) return;
    const ids = text.topics.filter((own) => tone === undefined || own[1] === tone).map(([id]) => id);
    if (!text.topics.length && tone === undefined) ids.push(-1);
    const isWanted = !only || isKind(text, only);
    for (const id of isWanted ? ids : []) topics[id] = (topics[id] ?? 0) + rows;
    const isBetween =
      versus === undefined || (text.topics[0]?.[0] === topic && leadOf(text)?.rival === versus);
    const hasBoth = also === undefined || text.topics.some(([id]) => id === also);
    if (!(topic === undefined ? ids.length : ids.includes(topic)) || !isBetween || !hasBoth) return;
    for (const kind of ["", ...(text.kinds ?? [])]) kinds[kind] = (kinds[kind] ?? 0) + rows;
    const weights = usesOf(text, topic, word).map((use) => use[4]);
    const rank =
      word !== undefined
        ? total(weights)
        : versus !== undefined || only === "close"
          ? -marginOf(leadOf(text))
          : rows;
    if (isWanted && (word === undefined || weights.length)) hits.push({ text, rows, rank });
  });
  const all = hits.sort((a, b) => b.rank - a.rank).map(({ text }) => text);
  const [texts, rows] = [all.slice(offset, offset + limit), total(hits.map((hit) => hit.rows))];
  return { texts, distinct: all.length, rows, topics, kinds, lit: all.map(({ row }) => row) };
}
