// The counts behind every chart and table, for the respondents that the filters leave.
//
// They are added up from the report's tallies. A tally stands for respondents that no filter tells apart: how many they
// are, the sum of their ratings, their bin in each breakdown, and a mark for each of their topics. A mark is three times
// the topic's position in `report.topics`, plus its tone. A respondent whose answer boxes lie in different bins has a
// tally to themselves, which lists the boxes. In a weighted run it ends with the sums of their weights and of the squares of
// those. Counts are of respondents, and every share and mean is weighted.

/** @import { Among, AnswerBox, Breakdown, Checked, Figures, Measure, Tally, Topic, TopicFigures } from "../types.js" */
import { COMPLAINT, NEUTRAL, PRAISE, TONES, bySize, report, tierOf, topicOf } from "./data.js";
import { total } from "./format.js";
import { filters, isFiltered } from "./route.js";

/** A sum of tones that is no farther from 0 is neutral, as in the glossary's `Tone`. */
const NEUTRAL_WITHIN = 0.25;

const MEASURES = /** @type {const} */ (["rating", "outcome"]);

/** @typedef {{ respondents: number, weight: number, sum: number }} Known Those who have a measure, and its weighted sum. */
/**
 * @typedef {object} Sums What is added up over some respondents.
 * @property {number} respondents
 * @property {number} weight
 * @property {number} squaredWeights
 * @property {Known} rating
 * @property {Known} outcome
 */

/** Whether a row's bins, one for each breakdown, lie in all the wanted ranges. @param {Among[]} wanted @param {number[]} bins */
export const isWithin = (wanted, bins) =>
  wanted.every(([column, first, last]) => bins[column] >= first && bins[column] <= last);

/** The share of the respondents that figures under a filter rest on. */
export const talliedShare = () =>
  total(report.tallies.map(([respondents]) => respondents)) / report.totals.respondents;

/** A mark's topic, by its position in `report.topics`, and its tone. @param {number} mark */
export const readMark = (mark) => ({ position: Math.floor(mark / TONES.length), tone: mark % TONES.length });

/** The marks of one respondent's boxes together. A text that they repeat says nothing more. @param {AnswerBox[]} boxes */
function marksOfBoxes(boxes) {
  const scoresByText = new Map(boxes.map(({ text, scores }) => [text, scores]));
  /** @type {Map<number, number>} */
  const sums = new Map();
  for (const [position, score] of [...scoresByText.values()].flat()) {
    sums.set(position, (sums.get(position) ?? 0) + score);
  }
  const toneOf = (/** @type {number} */ sum) => {
    if (Math.abs(sum) <= NEUTRAL_WITHIN) return NEUTRAL;
    return sum > 0 ? PRAISE : COMPLAINT;
  };
  return [...sums].map(([position, sum]) => TONES.length * position + toneOf(sum));
}

/** The marks of a tally's texts in the wanted bins; `undefined` if it has none there. @param {Tally} tally @param {Among[]} wanted */
export function marksWithin([, , bins, marks, boxes], wanted) {
  if (!boxes) return isWithin(wanted, bins) ? marks : undefined;
  const chosen = boxes.filter((box) => isWithin(wanted, box.bins));
  if (chosen.length === boxes.length) return marks;
  return chosen.length ? marksOfBoxes(chosen) : undefined;
}

/**
 * Each bin of a column that has any of a tally's wanted texts, with their marks. The tally must have some.
 * @param {Tally} tally @param {number} column @param {Among[]} wanted
 */
function marksByBin(tally, column, wanted) {
  const [, , bins, marks, boxes] = tally;
  if (!boxes) return [{ bin: bins[column], marks }];
  return [...new Set(boxes.map((box) => box.bins[column]))].flatMap((bin) => {
    const marks = marksWithin(tally, [...wanted, [column, bin, bin]]);
    return marks ? [{ bin, marks }] : [];
  });
}

/**
 * The topics that a tally's respondents count for. Those with no topic count at the position after the last topic's, unless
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

/** @returns {Known} */
const unknown = () => ({ respondents: 0, weight: 0, sum: 0 });

/** @returns {Sums} */
const nobody = () => ({
  respondents: 0,
  weight: 0,
  squaredWeights: 0,
  rating: unknown(),
  outcome: unknown(),
});

/** A tally's own sums. Its bins tell whether it has a rating, and its outcome. @param {Tally} tally @returns {Sums} */
function sumsOf([respondents, ratingSum, bins, , , weight = respondents, squaredWeights = respondents]) {
  const sums = { ...nobody(), respondents, weight, squaredWeights };
  for (const [column, breakdown] of report.breakdowns.entries()) {
    // The bins after the regular ones hold blanks and strays.
    if (bins[column] >= breakdown.regular) continue;
    if (breakdown.role === "rating") sums.rating = { respondents, weight, sum: ratingSum };
    if (breakdown.role === "outcome")
      sums.outcome = { respondents, weight, sum: breakdown.outcomes[bins[column]] ? weight : 0 };
  }
  return sums;
}

/** @param {Sums} sums @param {Sums} more */
function addSums(sums, more) {
  sums.respondents += more.respondents;
  sums.weight += more.weight;
  sums.squaredWeights += more.squaredWeights;
  for (const measure of MEASURES) {
    sums[measure].respondents += more[measure].respondents;
    sums[measure].weight += more[measure].weight;
    sums[measure].sum += more[measure].sum;
  }
  return sums;
}

/** Adds up the tallies in the wanted bins. @param {Among[]} wanted @param {number | undefined} wantedTone */
function addUpTallies(wanted, wantedTone) {
  const positions = report.topics.length + 1;
  const overall = nobody();
  let listed = 0;
  const byTopicAndTone = Array.from({ length: positions }, () => TONES.map(nobody));
  const breakdowns = report.breakdowns.map(({ names }) =>
    names.map(() => ({ all: nobody(), listed: 0, counts: zeros(positions), weights: zeros(positions) })),
  );
  for (const tally of report.tallies) {
    const marks = marksWithin(tally, wanted);
    if (!marks) continue;
    const sums = sumsOf(tally);
    addSums(overall, sums);
    const topics = countedTopics(marks, wantedTone);
    if (topics.length) listed += sums.respondents;
    for (const { position, tone } of topics) {
      addSums(byTopicAndTone[position][tone], sums);
    }
    for (const [column, bins] of breakdowns.entries()) {
      for (const { bin, marks } of marksByBin(tally, column, wanted)) {
        addSums(bins[bin].all, sums);
        const topicsInBin = countedTopics(marks, wantedTone);
        if (topicsInBin.length) bins[bin].listed += sums.respondents;
        for (const { position } of topicsInBin) {
          bins[bin].counts[position] += sums.respondents;
          bins[bin].weights[position] += sums.weight;
        }
      }
    }
  }
  return { overall, listed, byTopicAndTone, breakdowns };
}

/** A part of a whole; 0 if that is empty. @param {number} part @param {number} whole */
export const fraction = (part, whole) => (whole ? part / whole : 0);

/** @param {Known} known */
const meanOf = ({ weight, sum }) => (weight ? sum / weight : null);

/** Kish's effective sample size. @param {Sums} sums */
const effectiveOf = ({ weight, squaredWeights }) => fraction(weight ** 2, squaredWeights);

/**
 * The figures of the respondents in the wanted bins. A tone narrows the topics' counts, but not their base.
 * @param {Among[]} wanted @param {number} [wantedTone] @returns {Figures}
 */
export function count(wanted, wantedTone) {
  const { overall, listed, byTopicAndTone, breakdowns } = addUpTallies(wanted, wantedTone);
  // A large run has tallies for only a sample of its respondents.
  const scale = 1 / talliedShare();
  const scaled = (/** @type {number} */ sampled) => Math.round(sampled * scale);
  const baseOf = (/** @type {Sums} */ sums) => ({
    weight: sums.weight * scale,
    effective: scaled(effectiveOf(sums)),
  });
  const overallMean = (/** @type {Known} */ known) => ({
    mean: meanOf(known),
    known: scaled(known.respondents),
  });

  /** @type {Figures["topics"]} */
  const topics = new Map();
  for (const [position, byTone] of byTopicAndTone.entries()) {
    const topic = report.topics.at(position);
    const sums = byTone.reduce(addSums, nobody());
    const topicMean = (/** @type {Measure} */ measure) => ({
      mean: meanOf(sums[measure]),
      byTone: byTone.map((inTone) => fraction(inTone[measure].weight, overall[measure].weight)),
    });
    topics.set(topic?.id ?? null, {
      mentioned: scaled(sums.respondents),
      share: fraction(sums.weight, overall.weight),
      tone: topic?.tone ? byTone.map(({ respondents }) => scaled(respondents)) : null,
      toneShares: topic?.tone ? byTone.map(({ weight }) => fraction(weight, sums.weight)) : null,
      rating: topicMean("rating"),
      outcome: topicMean("outcome"),
    });
  }
  return {
    respondents: scaled(overall.respondents),
    listed: scaled(listed),
    ...baseOf(overall),
    rating: overallMean(overall.rating),
    outcome: overallMean(overall.outcome),
    topics,
    breakdowns: breakdowns.map((bins) => ({
      sizes: bins.map(({ all }) => scaled(all.respondents)),
      listed: bins.map((bin) => scaled(bin.listed)),
      counts: bins.map(({ counts }) => counts.map(scaled)),
      bases: bins.map(({ all, weights }) => ({
        ...baseOf(all),
        shares: weights.map((weight) => fraction(weight, all.weight)),
      })),
    })),
  };
}

/** The base of respondents who all count alike. @param {number} size @param {number[]} counts */
const unweighted = (size, counts) => ({
  weight: size,
  effective: size,
  shares: counts.map((count) => fraction(count, size)),
});

/** The figures of everyone with a text, which the report holds exactly. @returns {Figures} */
export function unfilteredFigures() {
  const { totals, weights } = report;
  const counts = [...report.topics.map(({ mentioned }) => mentioned), totals.without_topic];
  const { weight, effective, shares } = weights?.all ?? unweighted(totals.respondents, counts);
  /** @type {Figures["topics"]} */
  const topics = new Map();
  for (const [position, mentioned] of counts.entries()) {
    const topic = report.topics.at(position);
    const tone = topic?.tone ?? null;
    topics.set(topic?.id ?? null, {
      mentioned,
      share: shares[position],
      tone,
      toneShares: tone && (weights?.tones[position] ?? unweighted(mentioned, tone).shares),
      rating: { mean: topic?.rating?.mean ?? null, byTone: [] },
      outcome: { mean: topic?.outcome?.mean ?? null, byTone: [] },
    });
  }
  const withText = report.rating?.commenters ?? report.rating;
  const outcomes = report.breakdowns.find(({ role }) => role === "outcome");
  return {
    respondents: totals.respondents,
    listed: totals.respondents,
    weight,
    effective,
    rating: { mean: withText?.mean ?? null, known: withText?.rated ?? 0 },
    outcome: {
      mean: report.outcome?.commenters_share ?? null,
      known: total(outcomes?.sizes.slice(0, outcomes.regular) ?? []),
    },
    topics,
    breakdowns: report.breakdowns.map(({ sizes, counts }, column) => ({
      sizes,
      listed: sizes,
      counts,
      bases: weights?.breakdowns[column] ?? sizes.map((size, bin) => unweighted(size, counts[bin])),
    })),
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

/** A topic's figures in all tones, whichever is filtered to. @param {number} id */
export function inAllTones(id) {
  const { bins } = filters();
  return /** @type {TopicFigures} */ ((bins.length ? count(bins) : unfilteredFigures()).topics.get(id));
}

/** A topic's checked share, or with `null` that of those who have none. A check says nothing under a filter. @param {number | null} id @returns {Checked | null} */
export function checkedOf(id) {
  if (isFiltered()) return null;
  return id === null ? report.check.not_coded : (topicOf(id)?.checked ?? null);
}

/** The share to quote: the checked one, or else the model's reading. @param {number | null} id */
export const shareOf = (id) => checkedOf(id)?.share ?? figuresOf(id).share;

/** The topics, tier by tier, the largest share first. */
export const ranked = () => bySize.toSorted((a, b) => tierOf(a) - tierOf(b) || shareOf(b.id) - shareOf(a.id));

/** The same, and then `undefined` for the texts with no topic, if there are any or the frame is closed. @returns {(Topic | undefined)[]} */
export const rankedWithNone = () =>
  figuresOf(null).mentioned > 0 || report.coding.closed ? [...ranked(), undefined] : ranked();

/** The respondents of each bin, and each topic's counts and shares there; last, those of the texts with no topic. @param {Breakdown} breakdown */
export function seriesOf(breakdown) {
  const { sizes, listed, counts, bases } = figures.breakdowns[report.breakdowns.indexOf(breakdown)];
  const series = rankedWithNone().map((topic) => {
    const position = topic ? report.topics.indexOf(topic) : report.topics.length;
    const { mentioned } = figuresOf(topic?.id ?? null);
    return {
      topic,
      mentioned,
      counts: counts.map((ofBin) => ofBin[position]),
      shares: bases.map(({ shares }) => shares[position]),
    };
  });
  return { sizes, listed, bases, series };
}

/** A bin with fewer respondents than a quarter of the usual, within these limits, is too thin for a share. */
const THIN = { least: 10, most: 30, ofUsual: 0.25 };

/** The bins whose shares say little, and so set no scale; none if that is true of all. @param {number[]} bins @param {number[]} sizes */
export function thinBins(bins, sizes) {
  const filled = bins
    .map((bin) => sizes[bin])
    .filter(Boolean)
    .sort((a, b) => a - b);
  const usual = filled[Math.floor(filled.length / 2)] ?? 0;
  const least = Math.min(THIN.most, Math.max(THIN.least, Math.ceil(THIN.ofUsual * usual)));
  const thin = filled.some((size) => size >= least)
    ? bins.filter((bin) => sizes[bin] > 0 && sizes[bin] < least)
    : [];
  return { thin: new Set(thin), least };
}
