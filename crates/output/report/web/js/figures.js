// The counts behind every chart and table, for the rows that the filters leave.
//
// They are added up from the report's tallies. A tally stands for rows that no filter tells apart: how many they are,
// the sum of their ratings, their bin in each breakdown, and a mark for each of their topics. A mark is three times
// the topic's position in `report.topics`, plus its tone.

/** @import { Among, Breakdown, Figures, Topic, TopicFigures } from "../types.js" */
import { NEUTRAL, TONES, bySize, report } from "./data.js";
import { total } from "./format.js";
import { filters, isFiltered } from "./route.js";

/**
 * @typedef {object} RowSums What is added up over some rows.
 * @property {number} rows
 * @property {number[]} byTone The rows in each tone.
 * @property {number[]} ratedByTone The same, of the rows that have a rating.
 * @property {number} ratingSum
 */

/** Whether a row's bins, one for each breakdown, lie in all the wanted ranges. @param {Among[]} wanted @param {number[]} bins */
export const isWithin = (wanted, bins) =>
  wanted.every(([column, first, last]) => bins[column] >= first && bins[column] <= last);

/** The share of the rows that figures under a filter rest on. */
export const talliedShare = () => total(report.tallies.map(([rows]) => rows)) / report.totals.texts;

/** A mark's topic, by its position in `report.topics`, and its tone. @param {number} mark */
export const readMark = (mark) => ({ position: Math.floor(mark / TONES.length), tone: mark % TONES.length });

/**
 * The topics that a tally's rows count for. Rows with no topic count at the position after the last topic's, unless
 * a tone is asked for.
 * @param {number[]} marks @param {number | undefined} wantedTone
 */
function countedTopics(marks, wantedTone) {
  const topics = marks.map(readMark);
  if (wantedTone !== undefined) return topics.filter(({ tone }) => tone === wantedTone);
  return topics.length ? topics : [{ position: report.topics.length, tone: NEUTRAL }];
}

/** @param {number} length @returns {number[]} */
const zeros = (length) => Array(length).fill(0);

/** @returns {RowSums} */
const noRows = () => ({
  rows: 0,
  byTone: zeros(TONES.length),
  ratedByTone: zeros(TONES.length),
  ratingSum: 0,
});

/** Adds up the tallies in the wanted bins. @param {Among[]} wanted @param {number | undefined} wantedTone */
function addUpTallies(wanted, wantedTone) {
  const positions = report.topics.length + 1;
  const overall = { rows: 0, rated: 0, ratingSum: 0 };
  const byTopic = Array.from({ length: positions }, noRows);
  const breakdowns = report.breakdowns.map(({ names }) => ({
    sizes: zeros(names.length),
    counts: names.map(() => zeros(positions)),
  }));
  const ratingColumn = report.breakdowns.findIndex(({ role }) => role === "rating");

  for (const [rows, ratingSum, bins, marks] of report.tallies) {
    if (!isWithin(wanted, bins)) continue;
    // The bins after the regular ones hold blanks and strays.
    const isRated = ratingColumn >= 0 && bins[ratingColumn] < report.breakdowns[ratingColumn].regular;
    const rated = isRated ? rows : 0;
    overall.rows += rows;
    overall.rated += rated;
    overall.ratingSum += ratingSum;

    const topics = countedTopics(marks, wantedTone);
    for (const { position, tone } of topics) {
      const sums = byTopic[position];
      sums.rows += rows;
      sums.byTone[tone] += rows;
      sums.ratedByTone[tone] += rated;
      sums.ratingSum += ratingSum;
    }
    for (const [column, bin] of bins.entries()) {
      const { sizes, counts } = breakdowns[column];
      sizes[bin] += rows;
      for (const { position } of topics) counts[bin][position] += rows;
    }
  }
  return { overall, byTopic, breakdowns };
}

/** @param {number} ratingSum @param {number} rated */
const meanRatingOf = (ratingSum, rated) => (rated ? ratingSum / rated : null);

/**
 * The figures of the rows in the wanted bins. A tone narrows the topics' counts, but not the rows that they are shares of.
 * @param {Among[]} wanted @param {number} [wantedTone] @returns {Figures}
 */
export function count(wanted, wantedTone) {
  const { overall, byTopic, breakdowns } = addUpTallies(wanted, wantedTone);
  // A large run has tallies for only a sample of its rows.
  const scale = 1 / talliedShare();
  const scaled = (/** @type {number} */ rows) => Math.round(rows * scale);

  /** @type {Figures["topics"]} */
  const topics = new Map();
  for (const [position, sums] of byTopic.entries()) {
    const topic = report.topics.at(position);
    topics.set(topic?.id ?? null, {
      rows: scaled(sums.rows),
      tone: topic?.tone ? sums.byTone.map(scaled) : null,
      meanRating: meanRatingOf(sums.ratingSum, total(sums.ratedByTone)),
      ratedShares: sums.ratedByTone.map((rows) => rows / (overall.rated || 1)),
    });
  }
  return {
    texts: scaled(overall.rows),
    rated: scaled(overall.rated),
    meanRating: meanRatingOf(overall.ratingSum, overall.rated),
    topics,
    breakdowns: breakdowns.map(({ sizes, counts }) => ({
      sizes: sizes.map(scaled),
      counts: counts.map((ofBin) => ofBin.map(scaled)),
    })),
  };
}

/** The figures of all rows, which the report holds exactly. @returns {Figures} */
function unfilteredFigures() {
  /** @type {Figures["topics"]} */
  const topics = new Map();
  for (const { id, mentioned, tone, rating } of report.topics) {
    topics.set(id, { rows: mentioned, tone, meanRating: rating?.mean ?? null, ratedShares: [] });
  }
  const withoutTopic = report.totals.texts - total(report.topics.map(({ size }) => size));
  topics.set(null, { rows: withoutTopic, tone: null, meanRating: null, ratedShares: [] });
  return {
    texts: report.totals.texts,
    rated: report.rating?.rated ?? 0,
    meanRating: report.rating?.mean ?? null,
    topics,
    breakdowns: report.breakdowns,
  };
}

/** @type {Figures} */
export let figures;

/** Works the figures out for the filters of the address. */
export function refigure() {
  figures = isFiltered() ? count(filters().bins, filters().tone) : unfilteredFigures();
}

/** @param {number | null} id */
export const figuresOf = (id) => /** @type {TopicFigures} */ (figures.topics.get(id));

/** The topics, the most mentioned first and the general ones last. */
export const ranked = () =>
  bySize.toSorted(
    (a, b) => Number(a.general) - Number(b.general) || figuresOf(b.id).rows - figuresOf(a.id).rows,
  );

/** The same, and then `undefined` for the texts with no topic, if there are any. @returns {(Topic | undefined)[]} */
export const rankedWithNone = () => (figuresOf(null).rows > 0 ? [...ranked(), undefined] : ranked());

/** The rows of each bin, and each topic's counts there; last, those of the texts with no topic. @param {Breakdown} breakdown */
export function seriesOf(breakdown) {
  const { sizes, counts } = figures.breakdowns[report.breakdowns.indexOf(breakdown)];
  const series = rankedWithNone().map((topic) => {
    const position = topic ? report.topics.indexOf(topic) : report.topics.length;
    return { topic, counts: counts.map((ofBin) => ofBin[position]) };
  });
  return { sizes, series };
}

/** Whether a topic is clearly commoner or rarer in a bin. The tests are of all rows. @param {Breakdown} breakdown @param {number | undefined} topic @param {number} bin */
export function difference(breakdown, topic, bin) {
  for (const [id, first, last, isHigher] of breakdown.differences) {
    if (id === topic && bin >= first && bin <= last && !isFiltered()) return isHigher ? "higher" : "lower";
  }
  return undefined;
}
