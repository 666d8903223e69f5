// The counts behind every chart and table, for the rows that the filters leave.

/** @import { Among, Breakdown, Figures, TopicFigures } from "../types.js" */
import { bySize, report } from "./data.js";
import { total } from "./format.js";
import { filters, isFiltered } from "./route.js";

/** @param {Among[]} wanted @param {number[]} bins */
export const isWithin = (wanted, bins) =>
  wanted.every(([at, first, last]) => bins[at] >= first && bins[at] <= last);

/** The share of the rows that figures under a filter rest on. */
export const talliedShare = () => total(report.tallies.map(([rows]) => rows)) / report.totals.texts;

/** Counts the tallies. @param {Among[]} wanted @param {number} [tone] @returns {Figures} */
export function count(wanted, tone) {
  const [places, scale] = [report.topics.length, 1 / talliedShare()];
  const zeros = (/** @type {number} */ length) => /** @type {number[]} */ (Array(length).fill(0));
  const sums = Array.from({ length: places + 2 }, () => ({
    rows: 0,
    tone: zeros(3),
    rated: zeros(3),
    points: 0,
  }));
  const breakdowns = report.breakdowns.map(({ names }) => ({
    sizes: zeros(names.length),
    counts: names.map(() => zeros(places + 1)),
  }));
  const rating = report.breakdowns.findIndex(({ role }) => role === "rating");
  for (const [rows, points, bins, marks] of report.tallies) {
    if (!isWithin(wanted, bins)) continue;
    const isRated = bins[rating] < report.breakdowns[rating]?.regular;
    const own = (marks.length ? marks : [3 * places + 2]).filter(
      (mark) => tone === undefined || (marks.length && mark % 3 === tone),
    );
    // The last of the sums is that of all rows.
    for (const mark of [...own, 3 * places + 5]) {
      const sum = sums[Math.floor(mark / 3)];
      sum.rows += rows;
      sum.tone[mark % 3] += rows;
      sum.rated[mark % 3] += isRated ? rows : 0;
      sum.points += points;
    }
    bins.forEach((bin, at) => {
      breakdowns[at].sizes[bin] += rows;
      for (const mark of own) breakdowns[at].counts[bin][Math.floor(mark / 3)] += rows;
    });
  }
  const scaled = (/** @type {number} */ rows) => Math.round(rows * scale);
  const mean = (/** @type {(typeof sums)[0]} */ { rated, points }) =>
    total(rated) ? points / total(rated) : null;
  const all = sums[places + 1];
  const topics = [...report.topics, undefined].map((topic, at) => {
    const { rows, tone, rated } = sums[at];
    const ratedShares = rated.map((rows) => rows / (total(all.rated) || 1));
    const own = {
      rows: scaled(rows),
      tone: topic?.tone ? tone.map(scaled) : null,
      meanRating: mean(sums[at]),
      ratedShares,
    };
    return /** @type {[number | null, TopicFigures]} */ ([topic?.id ?? null, own]);
  });
  return {
    texts: scaled(all.rows),
    rated: scaled(total(all.rated)),
    meanRating: mean(all),
    topics: new Map(topics),
    breakdowns: breakdowns.map(({ sizes, counts }) => ({
      sizes: sizes.map(scaled),
      counts: counts.map((own) => own.map(scaled)),
    })),
  };
}

/** @returns {Figures} */
function ofAll() {
  const { totals, rating, breakdowns } = report;
  const none = {
    rows: totals.texts - total(report.topics.map(({ size }) => size)),
    tone: null,
    meanRating: null,
    ratedShares: [],
  };
  const topics = report.topics.map(({ id, mentioned, tone, rating }) => {
    return /** @type {[number | null, TopicFigures]} */ ([
      id,
      { ...none, rows: mentioned, tone, meanRating: rating?.mean ?? null },
    ]);
  });
  return {
    texts: totals.texts,
    rated: rating?.rated ?? 0,
    meanRating: rating?.mean ?? null,
    topics: new Map([...topics, [null, none]]),
    breakdowns,
  };
}

/** @type {Figures} */
export let figures;

/** Works the figures out for the filters of the address. */
export function refigure() {
  figures = isFiltered() ? count(filters().bins, filters().tone) : ofAll();
}

/** @param {number | null} id */
export const figuresOf = (id) => /** @type {TopicFigures} */ (figures.topics.get(id));

/** The topics, the most mentioned first and the general ones last. */
export const ranked = () =>
  bySize.toSorted(
    (a, b) => Number(a.general) - Number(b.general) || figuresOf(b.id).rows - figuresOf(a.id).rows,
  );

/** The rows of each bin, and each topic's counts there; last, those of the texts with no topic. @param {Breakdown} breakdown */
export function seriesOf(breakdown) {
  const { sizes, counts } = figures.breakdowns[report.breakdowns.indexOf(breakdown)];
  const series = [...ranked(), ...(figuresOf(null).rows > 0 ? [undefined] : [])].map((topic) => {
    const place = topic ? report.topics.indexOf(topic) : report.topics.length;
    return { topic, counts: counts.map((own) => own[place]) };
  });
  return { sizes, series };
}

/** Whether a topic is clearly commoner or rarer in a bin. The tests are of all rows. @param {Breakdown} breakdown @param {number | undefined} topic @param {number} bin */
export function difference(breakdown, topic, bin) {
  const found = breakdown.differences.find(
    ([id, first, last]) => id === topic && bin >= first && bin <= last,
  );
  return found && !isFiltered() ? (found[3] ? "higher" : "lower") : undefined;
}
